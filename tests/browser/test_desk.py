import io

from PIL import Image
from playwright.sync_api import expect

from inkcoach_school import lessons
from inkcoach_school.tables.people import Classroom
from tests.support.filled import write
from tests.support.pages import check, press


def test_a_new_teacher_is_led_from_nothing_to_a_first_lesson(school, open_page):
    page = open_page(school.teacher(), "/")
    check(page)
    page.get_by_label("Name of the class").fill("Bluebells")
    press(page, "Make the class")
    page.get_by_label("Type or paste first names").fill("emma\nEmma\n<b>Zoë</b>\n=1+1\nŁukasz\nNoah")
    check(page)
    press(page, "Preview")
    page.get_by_label("What happens, Noah").select_option("")
    check(page)
    press(page, "Save these names")
    expect(page.get_by_role("heading", name="5 children")).to_be_visible()
    page.get_by_label("Group, Łukasz").fill("Foxes")
    page.get_by_label("Writes with, Łukasz").select_option("left")
    press(page, "Save changes")
    expect(page.get_by_text("Saved.")).to_be_visible()
    check(page)
    classroom = school.fresh(Classroom, int(page.url.split("/")[-2]))

    page.get_by_role("link", name="Pair the tablets").click()
    press(page, "No camera? Show a code")
    assert school.stranger().post("/join", {"code": page.locator("#code").inner_text()}, allow_redirects=False).ok
    expect(page.get_by_role("button", name="Revoke")).to_be_visible()
    check(page)

    page.get_by_role("link", name="Set a lesson").click()
    page.get_by_label("Alphabet", exact=False).first.select_option("print-upper")
    expect(page.get_by_role("checkbox", name="Q", exact=True)).to_be_attached()
    press(page, "Bumps")
    expect(page.locator("#checked")).to_have_text("D · P · B · R")
    check(page)
    press(page, "Set the lesson")
    page.wait_for_url("**/wall")
    with school.records() as db:
        assert [lesson.items for lesson in lessons.open_lessons(db, classroom.id)] == [["D", "P", "B", "R"]]
    page.goto(f"/classes/{classroom.id}/children/cards")
    expect(page.locator(".cut-outs li")).to_have_text(["=1+1", "<b>Zoë</b>", "Emma", "Emma", "Łukasz"])
    check(page)


def test_the_lesson_form_says_at_once_what_the_alphabet_lacks(school, open_page):
    teacher = school.teacher()
    classroom = school.classroom(teacher, ["Emma", "Zoë"])
    page = open_page(teacher, f"/classes/{classroom.id}/lessons", viewport={"width": 768, "height": 1024})
    page.get_by_label("Sums", exact=True).check()
    page.get_by_label("Sums, one a line").fill("3 + 4 5x2")
    expect(page.locator("#checked")).to_have_text("3+4 · 5×2")
    page.get_by_label("Words in boxes").check()
    page.get_by_label("Words, one a line").fill("cat, café")
    expect(page.locator("#checked")).to_contain_text("The alphabet lacks é (café)")
    page.get_by_label("Who it is for").select_option("some")
    page.get_by_label("Zoë").check()
    check(page)
    page.get_by_label("Words, one a line").fill("cat")
    page.get_by_label("Their own name").check()
    expect(page.locator("#checked")).to_contain_text("lacks ë. Zoë is written “Zoe”.")

    page.get_by_label("Dictation").check()
    press(page, "Set the lesson")
    photo = io.BytesIO()
    Image.new("RGB", (900, 600), "orange").save(photo, "PNG")
    page.get_by_role("group", name="Its picture").get_by_label("File…").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    )
    expect(page.get_by_role("img", name="cat")).to_have_js_property("naturalWidth", 640)
    check(page)


def test_the_pages_that_need_her_password_have_no_serious_fault(school, browser):
    teacher = school.teacher()
    classroom = school.classroom(teacher, ["Amir", "Chloé", "Diego", "Emma", "Hugo", "Marie-Charlotte", "Kofi"])
    alphabet = school.alphabet(teacher, "shapes")
    school.lesson(classroom, alphabet, ["down", "across"], open=False)
    lesson = school.lesson(classroom, alphabet, ["circle"])
    with school.records() as db:
        write(db, lesson, classroom.children[1], 2, passed=False, hint="direction", version_id=alphabet.version_id)
    with browser.new_context(base_url=school.url, locale="fr", viewport={"width": 1280, "height": 800}) as context:
        context.add_cookies([{"name": each.name, "value": each.value, "url": school.url} for each in teacher.cookies])
        page = context.new_page()
        ours = [
            f"/classes/{classroom.id}/{path}"
            for path in ("settings", "settings/new-year", "settings/poster", "lessons")
        ]
        for path in ["/", f"/children/{classroom.children[0].id}/card", *ours]:
            assert page.goto(path).ok
            check(page)
        page.get_by_role("link", name="Remplir le formulaire").click()
        expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
        expect(page.get_by_label("Chloé")).to_be_checked()


def test_a_second_click_while_the_server_is_busy_sends_nothing(school, open_page):
    page = open_page(school.teacher(), "/")
    sent = []
    page.route("**/classes", lambda route: (sent.append(route), route.fulfill(status=204)))  # the page stays
    page.get_by_label("Name of the class").fill("Bluebells")
    page.evaluate("addEventListener('submit', (event) => (window.stopped ??= []).push(event.defaultPrevented))")
    with page.expect_response("**/classes"):
        page.get_by_role("button", name="Make the class").dblclick(delay=50)
    assert (len(sent), page.evaluate("stopped")) == (1, [False, True])


def test_back_after_saving_the_names_leads_to_the_list(school, open_page):
    teacher = school.teacher()
    page = open_page(teacher, f"/classes/{school.classroom(teacher, ()).id}/children")
    page.get_by_label("Type or paste first names").fill("Emma\nNoah")
    press(page, "Preview")
    page.wait_for_url("**/preview")
    press(page, "Save these names")
    expect(page.get_by_text("2 children added.")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="2 children")).to_be_visible()
