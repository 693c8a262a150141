from playwright.sync_api import expect

from tests.support.pages import check, press, printed_pages
from tests.support.workbook import Pupil, backwards


def mirrored(strokes):
    return [[[1000 - x, y] for x, y in stroke] for stroke in strokes]


def test_two_check_ups_stand_side_by_side_on_one_page_with_her_remarks(school, open_page, starter_copy):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    school.lesson(classroom, starter_copy("print-upper"), "O")
    page = open_page(teacher, f"/classes/{classroom.id}/reports")
    page.get_by_role("link", name="Check-ups").click()
    expect(page.get_by_label("Letters, with spaces")).to_have_value("A B E G J K N R S Z")
    page.get_by_label("Letters, with spaces").fill("J, S, Z, é")
    press(page, "Set the check-up")
    expect(page.get_by_text("The alphabet lacks é")).to_be_visible()
    page.get_by_label("Letters, with spaces").fill("J, S, Z")
    tablet = school.tablet(classroom)
    for faults in ({"J": mirrored, "S": backwards}, {}):
        press(page, "Set the check-up")
        expect(page.get_by_role("row", name="Emma")).to_contain_text("0/3")
        emma, asked, ends = Pupil(tablet, classroom.children[0]), [], []
        while emma.exercise["help"] == "memory":
            asked.append(emma.exercise["label"])
            ends.append(emma.write(faults.get(asked[-1], list)(emma.model()))["finished"])
        assert ends == [False, False, False, False, True]  # so a turn does not end between its letters and its words
        assert (asked, emma.asked) == (["J", "S", "Z", "EMMA", "MY CAT"], ("letter", "O", "watch"))
        page.reload()
    check(page)

    page.get_by_role("link", name="Emma").click()
    expect(page.get_by_role("row", name="Reversals").last.get_by_role("cell")).to_have_text(
        ["Written as in a mirror: J", "None was seen."]
    )
    expect(page.get_by_role("row", name="Formation")).to_contain_text("Made another way: S")
    for text in ("Tired.\n<b>Zoë</b> helped.", "Tired.\nMuch better."):
        page.get_by_label("Teacher's remarks").last.fill(text)
        with page.expect_navigation():
            press(page, "Save the remarks")
        expect(page.get_by_text("Saved.")).to_be_visible()
        expect(page.locator(".remark").last).to_have_text(text)
        check(page)
    assert printed_pages(page) == {1}
