"""The laptop's address changes. The browser sends each of these names and addresses to loopback."""

import pytest
from playwright.sync_api import expect

from inkcoach_school.tables.access import Tablet
from inkcoach_school.tables.people import Teacher
from inkcoach_school.tables.work import Attempt
from inkcoach_server import network
from tests.support.tablet import WorkbookPage

YESTERDAY, TODAY = "192.0.2.10", "192.0.2.20"
WAITING = "Object.keys(localStorage).some((key) => key.startsWith('outbox/'))"


@pytest.fixture
def classroom(school, starter_copy):
    alphabet = starter_copy("print-upper")
    classroom = school.classroom(school.fresh(Teacher, alphabet.teacher_id))
    school.lesson(classroom, alphabet, "LT", help="watch")
    return classroom


def count(school, table, classroom):
    with school.records() as db:
        return db.query(table).filter_by(classroom_id=classroom.id).count()


def test_a_tablet_that_can_find_the_laptop_by_name_is_one_tablet_at_any_address(school, classroom, open_page):
    page = open_page(school.stranger(), "/sign-in")
    for address in (YESTERDAY, TODAY):
        page.goto(f"http://{address}:{school.port}/join/{classroom.pairing_key}", wait_until="commit")
        page.wait_for_url(f"http://{network.own_name()}:{school.port}/tablet")
        expect(page.get_by_role("button", name="Emma")).to_be_visible()
    assert count(school, Tablet, classroom) == 1


def test_any_other_takes_its_pairing_and_unsent_work_to_the_new_address(school, classroom, open_page):
    page, links, gone = open_page(school.stranger(), "/sign-in"), [], []
    page.route(f"http://{network.own_name()}:*/**", lambda route: route.abort())
    page.route_web_socket(
        lambda url: YESTERDAY in url,
        lambda link: link.close() if gone else links.append((link, link.connect_to_server())),
    )
    page.goto(f"http://{YESTERDAY}:{school.port}/join/{classroom.pairing_key}", wait_until="commit")
    page.wait_for_url(f"http://{YESTERDAY}:{school.port}/tablet")
    book = WorkbookPage(page, school.tablet(classroom)).sit(classroom.children[0])
    letter = book.model()
    gone.append(True)
    links[0][0].close()
    expect(page.locator("#offline")).to_be_visible()
    book.draw(letter)
    page.evaluate("document.getElementById('done').click()")
    book.until(WAITING)
    page.locator("#me").click()
    page.get_by_text("Has the laptop moved?").click()
    for typed in ("nowhere", TODAY):
        expect(page.locator("#moving [role=alert]")).to_be_visible(visible=typed == TODAY)
        assert count(school, Attempt, classroom) == 0
        page.get_by_label("Its new address").fill(typed)
        page.get_by_role("button", name="Go there").click()
    page.wait_for_url(f"http://{TODAY}:{school.port}/tablet")
    expect(page.locator("#tablet")).to_have_text("Tablet 1")
    book.until(f"!{WAITING}")
    assert count(school, Attempt, classroom) == 1


def test_a_revoked_tablet_cannot_move_in(school):
    refused = school.stranger().post("/join/moved", json={"secret": "revoked"})
    assert refused.status_code == 410
    assert "tablet" not in refused.cookies
    assert school.stranger().get("/join/here/another").status_code == 404
