from datetime import date, timedelta

from playwright.sync_api import expect

from inkcoach_school import keys
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child, Classroom
from tests.support.pages import check, press
from tests.support.school import PASSWORD, School
from tests.support.workbook import Pupil

MOST_CLICKS = 15


def test_a_new_teacher_gets_from_an_empty_server_to_a_ready_plan_in_her_letters(tmp_path, browser):
    with School(tmp_path) as school, browser.new_context(base_url=school.url, locale="en") as context:
        school.start()
        with school.records.begin() as db:
            link = f"/welcome/{keys.issue_ticket(db, 'first-teacher')}"
        page, clicks = context.new_page(), []

        def click(role, name, nth=0):
            clicks.append(name)
            page.get_by_role(role, name=name).nth(nth).click()

        def type_in(label, text):
            clicks.append(label)  # to put the cursor there
            page.get_by_label(label).first.fill(text)

        page.goto(link)
        type_in("name", "Ms Lee")
        type_in("Password", PASSWORD)
        click("button", "account")
        type_in("Name of the class", "Bluebells")
        click("button", "Make the class")
        type_in("Type or paste first names", "Emma\nNoah")
        click("button", "Preview")
        click("button", "Save these names")
        click("link", "Plans")
        check(page)
        click("link", "Look at this plan", 3)
        check(page)
        click("radio", "Pre-cursive")
        click("button", "Start the plan")
        expect(page.locator(".sequence > li").first).to_contain_text("Noah")
        check(page)
        click("link", "Pair the tablets")
        expect(page.locator(".qr").first).to_be_visible()
        assert len(clicks) <= MOST_CLICKS

        emma = Pupil(school.tablet(school.fresh(Classroom, 1)), school.fresh(Child, 1))
        for _ in range(12):
            if emma.asked[:2] != ("letter", "l"):
                assert emma.write()["verdict"]["passed"]
        with school.records() as db:
            assert emma.exercise["version"] == db.query(Alphabet).filter_by(starter="precursive").one().version_id


def test_she_previews_drafts_dates_and_plans_lessons(school, open_page):
    teacher = school.teacher()
    classroom = school.classroom(teacher, ["<b>Zoë</b>"])
    page = open_page(teacher, f"/classes/{classroom.id}/lessons?kind=joined&alphabet=print")
    page.locator("summary:visible", has_text="Word banks").click()
    press(page, "Colours")
    page.get_by_label("Times to write each").fill("3")
    page.get_by_text("Help, lines and marking").click()
    page.get_by_label("Help starts with").select_option("copy")
    expect(page.locator("#preview li:visible")).to_have_text(["Copies", "Writes from memory × 3"])
    page.get_by_label("Title").fill("<b>Zoë</b>'s colours")
    check(page)
    press(page, "Save as a draft")
    expect(page.locator("#waiting")).to_contain_text("Draft")
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Date, if not now").fill(str(date.today() + timedelta(days=9)))
    press(page, "Set the lesson")
    expect(page.get_by_text("The lesson opens on")).to_be_visible()
    expect(page.locator("#waiting .lesson")).to_contain_text(["3 times each"])
    expect(page.get_by_text("No lesson is open.")).to_be_visible()
    check(page)
    press(page, "Set it now")
    expect(page.locator("#open-lessons")).to_contain_text("'s colours")

    page.get_by_role("link", name="Plans", exact=True).click()
    page.get_by_role("link", name="Make your own").click()
    page.get_by_label("Title").fill("Spring")
    press(page, "Make the plan")
    for word in ("sun", "rain"):
        page.get_by_role("link", name="Add a lesson").click()
        page.get_by_label("Words, one a line").fill(word)
        press(page, "Save in the plan")
    press(page, "Later")
    expect(page.locator(".sequence .asked")).to_have_text(["rain", "sun"])
    page.get_by_role("link", name="Edit").first.click()
    page.get_by_label("Words, one a line").fill("snow")
    press(page, "Save in the plan")
    press(page, "Start the plan")
    expect(page.get_by_role("button", name="Stop the plan")).to_be_visible()
    check(page)
    assert Pupil(school.tablet(classroom), classroom.children[0]).asked == ("word", "snow", "copy")
