"""Notes, from the child's own ink to the teacher's pages."""

import csv

from playwright.sync_api import expect

from inkcoach.ink.samples import BOX_LINES
from inkcoach_authoring.models import versions
from inkcoach_school import lessons
from tests.support.faults import open_o, tee
from tests.support.pages import check, press
from tests.support.programs import eventually
from tests.support.workbook import Pupil

END_OF_COPY = "path => (({x, y}) => [x, y].map(Math.round))(path.getPointAtLength(path.getTotalLength()))"


def ink(strokes):
    return [stroke.round().tolist() for stroke in strokes]


def test_she_is_praised_then_sees_the_fault_mend_and_gets_more_help_the_second_time(begin):
    emma = begin("T", help="trace")
    page, over = emma.page, emma.page.locator("#over")
    emma.draw(ink(tee(80)))
    assert emma.hand_in() == "good"
    expect(page.locator("#said")).to_have_text("Well done! Stop a little sooner.")
    expect(over).to_have_attribute("data-hint", "overshoot")
    eventually(lambda: abs(over.locator(".note path").evaluate(END_OF_COPY)[1] - 200) < 30)
    expect(over.locator(".shown")).to_have_count(0)
    emma.go_on()
    assert page.locator("#ink").get_attribute("mask") is None
    emma.draw(ink(tee(80)))
    emma.hand_in()
    expect(page.locator("#said")).to_contain_text("Watch how it goes.")
    expect(over.locator(".shown")).to_have_count(1)


def test_the_teacher_sees_who_leaves_o_open_and_sets_a_lesson_on_it(school, open_page):
    teacher = school.teacher()
    classroom, alphabet = school.classroom(teacher, ("Emma", "Noah", "Ada")), school.alphabet(teacher, "print-lower")
    school.lesson(classroom, alphabet, "o", help="copy")
    wall = open_page(teacher, f"/classes/{classroom.id}/wall")
    pupils = [Pupil(school.tablet(classroom), child) for child in classroom.children]
    for pupil, strokes in zip(pupils, (ink(open_o()), ink(open_o()), None), strict=True):
        assert all(pupil.write(strokes)["verdict"]["passed"] for _ in range(2))
    expect(wall.locator(".tile-criteria", has_text="Gap")).to_have_count(2)

    page = open_page(teacher, f"/classes/{classroom.id}/reports")
    expect(page.get_by_role("heading", name="These 2 leave “o” open")).to_be_visible()
    assert sorted(page.locator(".grid td a").all_inner_texts()) == ["✓", "✓°", "✓°"]
    page.get_by_role("link", name="Formation").click()
    expect(page.locator(".grid td a.wrong")).to_have_count(2)
    page.get_by_role("link", name="Replay an example").click()
    expect(page.get_by_text("Two lines that should meet do not.")).to_be_visible()
    press(page, "Show it", exact=False)
    expect(page.locator("#written .note path")).to_have_count(1)
    check(page)
    page.go_back()
    press(page, "Give a lesson on it")
    expect(page.get_by_text("Lesson given")).to_be_visible()
    eventually(lambda: pupils[0].sit()["help"] == "watch")
    assert not pupils[0].write(ink(open_o()))["verdict"]["passed"]

    results = csv.DictReader(teacher.get(f"/classes/{classroom.id}/reports/results.csv").text.splitlines())
    assert [row["notes"] for row in results] == ["gap"] * 4 + [""] * 2 + ["gap"]


def test_a_lesson_keeps_its_standard_and_what_must_be_right(school, open_page):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    page = open_page(teacher, f"/classes/{classroom.id}/lessons?kind=letters&alphabet=digits&item=1")
    page.locator("#more summary").click()
    page.get_by_label("Standard").select_option("refining")
    page.get_by_label("On the lines").check()
    with page.expect_navigation():
        press(page, "Set the lesson")
    with school.records() as db:
        policy = lessons.latest(db, classroom.id).policy
    assert (policy["standard"], policy["required"]) == ("refining", ["place"])
    page.goto(f"/classes/{classroom.id}/lessons")
    expect(page.get_by_label("On the lines")).to_be_checked()
    expect(page.get_by_label("Standard")).to_have_value("refining")


def test_a_promise_is_switched_off_in_the_studio_and_undo_brings_it_back(school, open_page):
    teacher = school.teacher()
    alphabet = school.alphabet(teacher, "print-lower")

    def noted():
        with school.records() as db:
            return bool(versions.model_in_force(db, alphabet.id).grade("o", open_o(), lines=BOX_LINES).notes)

    assert noted()
    page = open_page(teacher, f"/alphabets/{alphabet.id}?letter=o")
    page.get_by_role("link", name="What it promises").click()
    expect(page.locator(".promise")).to_have_count(3)
    check(page)
    with page.expect_navigation():
        page.locator(".promise circle").click(force=True)
    expect(page.get_by_label("The lines meet here.")).not_to_be_checked()
    eventually(lambda: not noted())
    press(page, "Undo the change", exact=False)
    eventually(noted)
