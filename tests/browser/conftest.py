import pytest
from playwright.sync_api import expect, sync_playwright
from sqlalchemy.orm import undefer

from inkcoach_school.tables.people import Teacher
from inkcoach_school.tables.work import Attempt
from tests.support.programs import need
from tests.support.school import HOST
from tests.support.tablet import NO_SETTLING, WorkbookPage

expect.set_options(timeout=20_000)

# The headless shell opens a page with a quarter of the whole browser's work.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP *.local 127.0.0.1, MAP 192.0.2.* 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
]


@pytest.fixture(scope="session")
def browser():
    chromium = need(*CHROMIUMS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def open_page(browser, school):
    """
    `open_page(visitor, path)`: a new device with that visitor's cookies, on an origin that is not secure.
    Keyword arguments go to Playwright's context. A script error or a breach of the content policy fails the test.
    A workbook's new screen takes touches at once, unless `settles`.
    """
    contexts, faults = [], []

    def open_page(visitor, path, at=school, settles=False, **options):
        options = {"viewport": {"width": 1024, "height": 768}, "locale": "en"} | options
        contexts.append(context := browser.new_context(base_url=at.browser_url, **options))
        context.add_cookies(
            [{"name": each.name, "value": each.value, "url": at.browser_url} for each in visitor.cookies]
        )
        if not settles:
            context.add_init_script(NO_SETTLING)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(path)
        assert page.evaluate("isSecureContext") is False
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def begin(school, open_page, starter_copy):
    """`begin(items, ...)`: the `WorkbookPage` of a new class with that lesson. Keywords go to the lesson or page."""

    def begin(items, kind="letters", starter="print-upper", *, names=("Emma", "Noah"), tool="pen", seated=True, **rest):
        alphabet = starter_copy(starter)
        classroom = school.classroom(school.fresh(Teacher, alphabet.teacher_id), names)
        lesson = school.lesson(classroom, alphabet, items, kind, help=rest.pop("help", "watch"))
        tablet = school.tablet(classroom)
        book = WorkbookPage(open_page(tablet, "/tablet", has_touch=True, **rest), tablet, tool)

        def stored():
            with school.records() as db:
                found = db.query(Attempt).options(undefer("*")).filter_by(classroom_id=classroom.id)
                return found.order_by(Attempt.id).all()

        book.classroom, book.children, book.lesson, book.stored = classroom, classroom.children, lesson, stored
        return book.sit(classroom.children[0]) if seated else book

    return begin
