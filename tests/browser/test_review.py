from playwright.sync_api import expect

from inkcoach_school.tables.letters import StoredSample
from inkcoach_school.tables.work import Attempt
from tests.support.learning import a_word, drawn, mirrored, near_miss, room_in, written
from tests.support.pages import press, serious_faults
from tests.support.programs import eventually
from tests.support.tablet import WorkbookPage
from tests.support.workbook import backwards


def test_ink_that_failed_passes_after_the_review_and_fails_again_after_a_roll_back(school, open_page):
    teacher = school.teacher()
    room = room_in(school, teacher, "LOP")
    ink, tablet = near_miss(room.model, "L"), school.tablet(room.classroom)
    # All three sit down before anything is learnt, and stay connected.
    first, second, third = (
        WorkbookPage(open_page(tablet, "/tablet"), tablet).sit(child) for child in room.children[:3]
    )

    def passes(workbook):
        workbook.draw(ink)
        return workbook.hand_in() in ("good", "very-good")

    assert not passes(first)
    page = open_page(teacher, f"/classes/{room.classroom.id}/review")
    press(page, "End the session and review it")
    expect(page.locator(".tile")).to_contain_text("did not pass", use_inner_text=True)
    assert serious_faults(page) == []
    press(page, "Accept")
    press(page, "Next")
    page.get_by_role("link", name="See which letters would now be judged differently").click()
    expect(page.locator("section", has_text="These would now pass")).to_contain_text("Emma")
    assert serious_faults(page) == []
    page.goto(f"/alphabets/{room.alphabet.id}/versions")
    expect(page.locator("#agreement")).to_contain_text("0 of 1")
    expect(page.get_by_role("row", name="1 shape accepted")).to_contain_text("In force")
    assert passes(second)
    press(page, "Roll back to 1")
    expect(page.get_by_role("heading", name="Set aside when you rolled back")).to_be_visible()
    assert serious_faults(page) == []
    assert not passes(third)
    attempts = room.all(Attempt, classroom_id=room.classroom.id)
    assert [(each.passed, each.overruled) for each in attempts] == [(False, True), (True, None), (False, None)]
    assert [each.version_id for each in attempts] == [version.id for version in room.versions]


def test_she_rejects_one_accepts_the_rest_undoes_that_and_accepts_a_form(school, open_page):
    teacher = school.teacher()
    room = room_in(school, teacher)
    for child in range(3):
        room.write("L", written("L", child, 2), child)
        room.write("O", backwards(written("O", child)), child)
    room.end_session()

    def roles():
        in_use = room.all(StoredSample, alphabet_id=room.alphabet.id, removed=False)
        return sorted(each.role for each in in_use if each.child_id)

    page = open_page(teacher, f"/classes/{room.classroom.id}/review")
    press(page, "Replay the letter by Emma")
    assert page.evaluate("document.getAnimations().length") > 0
    page.get_by_role("button", name="Reject", exact=True).first.dblclick()
    expect(page.get_by_role("link", name="What the review changed")).to_be_visible()  # she need not decide them all
    press(page, "Accept the rest")
    expect(page.get_by_role("heading", name="Every shape is reviewed")).to_be_visible()
    assert roles() == ["accepted", "accepted", "rejected"]
    press(page, "Undo")
    expect(page.locator(".letters .left")).to_have_text("2")
    assert roles() == ["rejected"]
    expect(page.locator(".variant h2")).to_contain_text("3 children")
    assert serious_faults(page) == []
    press(page, "Accept as a form")
    expect(page.get_by_text("Accepted as a form")).to_be_visible()
    eventually(lambda: room.passes("O", backwards(drawn("O"))))


def test_the_versions_say_at_once_why_the_gate_held_one_back(school, open_page):
    teacher = school.teacher()
    room = room_in(school, teacher)
    page = open_page(teacher, f"/alphabets/{room.alphabet.id}/versions")
    room.add("accepted", "P", mirrored(drawn("P")))
    room.work()
    expect(page.get_by_text("A mirrored “P” would pass.")).to_be_visible()
    press(page, "Use them anyway")
    expect(page.get_by_role("row", name="In force")).to_contain_text("1 shape accepted")


def test_a_tile_says_what_she_has_decided(school, open_page):
    teacher = school.teacher()
    room = room_in(school, teacher)
    assert room.write("L", written("L", 1, 1.5)).passed
    room.end_session()
    page = open_page(teacher, f"/classes/{room.classroom.id}/review")
    press(page, "Reject")
    expect(page.locator(".tile .quiet:visible")).to_have_text("did not pass")
    press(page, "Undo")
    expect(page.locator(".tile .quiet:visible")).to_have_text("passed")


def test_she_sees_all_her_drawings_and_is_asked_before_they_are_discarded(school, open_page):
    teacher = school.teacher()
    room = room_in(school, teacher)
    room.add("drawing", "T", *(written("T", seed) for seed in range(26)))
    room.add("accepted", "L", *(written("L", seed) for seed in range(25)))
    room.work()
    page = open_page(teacher, f"/alphabets/{room.alphabet.id}/versions")
    press(page, "Roll back to 1")
    expect(page.get_by_text("T · your drawing")).to_have_count(26)
    page.get_by_role("link", name="Older samples").click()
    expect(page.get_by_text("L · accepted")).to_have_count(1)
    page.get_by_text("Discard them").click()
    expect(page.get_by_text("26 of them are your own drawings.")).to_be_visible()
    assert serious_faults(page) == []
    press(page, "Yes, discard all 51 samples")
    expect(page.locator(".waits")).to_have_count(0)


def test_verdicts_that_she_overruled_come_first_and_can_be_learnt_from(school, open_page):
    teacher = school.teacher()
    room = room_in(school, teacher)
    room.write("P", written("P", 1, 2))
    room.end_session()
    inks = [near_miss(room.model, "L", seed) for seed in range(2)]
    for child, ink in enumerate(inks):
        teacher.post(f"/attempts/{room.write('L', ink, child).id}/overrule", {"passed": "yes"})
    page = open_page(teacher, f"/classes/{room.classroom.id}/review")
    expect(page.get_by_role("heading", name="You overruled these")).to_be_visible()
    assert serious_faults(page) == []
    press(page, "Just this once")
    press(page, "Learn from the rest")
    expect(page.get_by_role("heading", name="Is the shape of “P”")).to_be_visible()
    eventually(lambda: room.passes("L", inks[1]))
    assert [each.strokes for each in room.all(StoredSample, alphabet_id=room.alphabet.id, role="accepted")] == inks[1:]


def test_no_one_tap_accepts_all_the_words_that_failed(school, open_page):
    teacher = school.teacher()
    room = room_in(school, teacher)
    a_word(room, "LOP", level="incorrect")
    room.end_session()
    page = open_page(teacher, f"/classes/{room.classroom.id}/review")
    expect(page.get_by_role("heading", name="Are these written right?")).to_be_visible()
    expect(page.locator("#rest")).to_be_hidden()
    press(page, "Reject")
    press(page, "Next")
    expect(page.get_by_role("heading", name="Every shape is reviewed")).to_be_visible()
