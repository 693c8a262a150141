"""A teacher's week, from an empty server to the end of the year, with nothing done behind the pages."""

import io
import re
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from inkcoach_school.tables.people import Classroom
from tests.support.pages import check, draw, press
from tests.support.school import PASSWORD, School
from tests.support.tablet import WorkbookPage
from tests.support.workbook import Pupil, backwards

HER_SEVEN = [[[320 + 36 * k, 200] for k in range(10)] + [[680 - 24 * k, 200 + 50 * k] for k in range(11)]]


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()
    check(page)


def set_up(school, page):
    page.get_by_label("Your name").fill("Ms Lee")
    page.get_by_label("Password").fill(PASSWORD)
    check(page)
    press(page, "Make my account")
    page.get_by_label("Name of the class").fill("Bluebells")
    press(page, "Make the class")
    page.get_by_label("Type or paste first names").fill("Emma\nNoah\n<b>Zoë</b>")
    press(page, "Preview")
    press(page, "Save these names")
    follow(page, "Account")
    follow(page, "Alphabets")
    page.get_by_role("listitem").filter(has_text="Digits").get_by_role("button").click()
    page.get_by_role("link", name="7", exact=True).click()
    page.wait_for_load_state()
    draw(page, page.locator("#pad"), HER_SEVEN)
    with page.expect_navigation():
        press(page, "Teach this instead")
    expect(page.get_by_text("In force on the tablets")).to_be_visible()
    follow(page, "Classes")
    follow(page, "Bluebells")
    follow(page, "Lessons")
    page.locator("[name=alphabet]").select_option("1")
    for digit in "07":
        page.get_by_role("checkbox", name=digit, exact=True).check(force=True)
    page.get_by_text("Help, lines and marking").click()
    page.get_by_label("Help starts with").select_option("copy")
    press(page, "Set the lesson")
    expect(page.get_by_text("The lesson is set.")).to_be_visible()
    follow(page, "Live wall")


def first_lesson(school, page, open_page):
    """Emma writes well; the tablet is handed to Noah, who draws his 0 clockwise, as Zoë does on hers."""
    link = page.locator("#pairing a").get_attribute("href")
    scanned = school.stranger()
    scanned.get(link)
    with school.records() as db:
        emma, noah, zoe = db.get(Classroom, 1).children
    tablet = WorkbookPage(open_page(school.stranger(), link, at=school, has_touch=True), scanned, "touch").sit(emma)
    assert (tablet.asked[1], len(tablet.model())) == ("7", 1)  # the teacher's own
    for lean in (6, 9):
        assert tablet.write([[[x + (450 - y) // lean, y] for x, y in HER_SEVEN[0]]]) in ("good", "very-good")
    tablet.page.locator("#me").click()
    tablet.sit(noah)
    other = Pupil(scanned, zoe)
    while tablet.asked[1] == "7":
        assert tablet.write(HER_SEVEN) in ("good", "very-good")
        other.write(HER_SEVEN)
    for _ in range(3):
        assert tablet.write(backwards(tablet.model())) in ("incorrect", "average")
        other.write(backwards(other.model()))
    expect(page.locator(".tile[data-state=stuck] .tile-name")).to_have_text(["<b>Zoë</b>", "Noah"])


def after_school(page):
    press(page, "End the session")
    letters = page.get_by_label("Letters to review").get_by_role("button")
    expect(letters.first).to_be_visible()
    for letter in letters.all():
        letter.click()
        press(page, "Accept the rest")
        expect(letter.locator(".left")).not_to_have_text(re.compile("[1-9]"))
    expect(page.get_by_role("heading", name="Every shape is reviewed")).to_be_visible()
    follow(page, "Reports")
    expect(page.get_by_role("heading", name="These 2 draw “0” clockwise")).to_be_visible()
    press(page, "Give a lesson on it")
    expect(page.get_by_text("Lesson given")).to_be_visible()
    follow(page, "Emma")
    follow(page, re.compile("parents"))
    expect(page.locator(".sketch").first).to_be_visible()
    assert "Noah" not in page.content()


def end_of_year(page):
    page.goto("/classes/1/settings")
    with page.expect_download() as export:
        page.locator("a[href$='export.zip']").click()
    assert zipfile.ZipFile(io.BytesIO(export.value.path().read_bytes())).testzip() is None
    page.goto("/children/2/card")
    page.locator("form[action$=erase] input:not([type=hidden])").fill("Noah")
    page.locator("form[action$=erase] button").click()
    follow(page, "Reports")
    expect(page.get_by_role("heading", name="<b>Zoë</b> draws “0” clockwise")).to_be_visible()
    assert "Noah" not in page.content()
    return page.locator("main").inner_text()


def inkcoach(*arguments):
    subprocess.run([sys.executable, "-m", "inkcoach_server", *map(str, arguments)], check=True, capture_output=True)


def test_a_whole_week(tmp_path, open_page):
    with School(tmp_path / "laptop") as school:
        school.start()
        page = open_page(school.stranger(), re.search(r"/welcome/\S+", school.log.read_text())[0], at=school)
        set_up(school, page)
        first_lesson(school, page, open_page)
        after_school(page)
        report = end_of_year(page)
        inkcoach("backup", tmp_path / "year.backup", "--data", tmp_path / "laptop")

    inkcoach("restore", tmp_path / "year.backup", "--data", tmp_path / "another")
    with School(tmp_path / "another") as another:
        another.start_web()
        page = open_page(another.stranger(), "/", at=another)
        page.get_by_label("Your name").fill("Ms Lee")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign in")
        follow(page, "Bluebells")
        follow(page, "Reports")
        assert page.locator("main").inner_text() == report
