"""A teacher saves and restores a backup on a running laptop, with no terminal."""

import re

from playwright.sync_api import expect

from inkcoach_school.backup import kept, look_into
from inkcoach_school.records import open_records
from inkcoach_school.tables.people import Teacher
from tests.support.pages import check, press
from tests.support.programs import eventually
from tests.support.school import PASSWORD, School
from tests.support.workbook import Pupil


def test_a_restore_takes_both_processes_back_and_keeps_what_it_replaced(browser, tmp_path):
    with School(tmp_path) as school, browser.new_context(base_url=school.url, locale="en") as context:
        school.wait_for("/healthz", school.run("serve", "--host", "127.0.0.1", "--port", school.port))
        page = context.new_page()
        page.goto(eventually(lambda: re.search(r"Teacher: (\S+)", school.log.read_text()))[1])
        page.get_by_label("Your name").fill("Ada")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Make my account")
        page.get_by_role("link", name="Backup and restore").click()
        teacher = school.fresh(Teacher, 1)
        classroom, alphabet = school.classroom(teacher), school.alphabet(teacher, "shapes")
        school.lesson(classroom, alphabet, ["circle"], help="copy")
        tablet = school.tablet(classroom)
        with page.expect_download() as download:
            press(page, "Save a backup")
        check(page)

        school.classroom(teacher, ["Later"])
        pupil = Pupil(tablet, classroom.children[0])
        pupil.write()
        assert pupil.asked == ("letter", "circle", "memory")
        school.records.kw["bind"].dispose()
        page.get_by_label("The backup file").set_input_files(download.value.path())
        press(page, "Look into it")
        expect(page.get_by_text("Bluebells (2 children)")).to_be_visible()
        check(page)
        press(page, "Restore it")
        page.get_by_text("is restored").wait_for(timeout=120_000)
        expect(page.get_by_text("Children who were erased since then are back")).to_be_visible()

        pupil = Pupil(tablet, classroom.children[0])
        assert pupil.asked == ("letter", "circle", "copy")
        assert pupil.write()["verdict"]["passed"]
        school.records = open_records(school.settings.records_url)
        assert school.alphabet(teacher, "shapes").version_id  # the worker has the new records too
        [replaced] = kept.listed(school.settings)
        assert look_into(school.settings, replaced.path).classes == [("Bluebells", 2), ("Bluebells", 1)]
        assert "Traceback" not in school.log.read_text()
