"""Her writing is hers, and none of it is lost: double taps, changes of child, pauses and a dropped link."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from inkcoach_school import sessions
from inkcoach_school.changes import announce
from inkcoach_school.tables.lessons import Attachment
from inkcoach_school.tables.people import Classroom
from tests.support.programs import eventually
from tests.support.wifi import Link

STEM = [[400, 200], [400, 450], [400, 700]]


def tap_twice(page, button, appears):
    """The second tap comes as soon as the next screen is there, however slow the machine."""
    page.evaluate(
        """([button, appears]) => new Promise((resolve) => {
          const { x, y, width, height } = button.getBoundingClientRect();
          const at = { clientX: x + width / 2, clientY: y + height / 2, pointerType: "touch", bubbles: true };
          const tap = () => {
            const target = document.elementFromPoint(at.clientX, at.clientY);
            for (const type of ["pointerdown", "pointerup"]) target.dispatchEvent(new PointerEvent(type, at));
          };
          const wait = () => (document.querySelector(appears) ? resolve(tap()) : setTimeout(wait, 10));
          tap();
          wait();
        })""",
        [button.element_handle(), appears],
    )


def pause(school, book, paused):
    with school.records.begin() as db:
        sessions.pause(db, db.get(Classroom, book.classroom.id), paused)
    expect(book.page.locator("#paused")).to_be_visible(visible=paused)


def test_a_double_tap_neither_seats_the_child_beneath_nor_leaves_a_dot(begin):
    book = begin("L", names=[f"Child {n}" for n in range(30)], seated=False, settles=True)
    tap_twice(book.page, book.page.locator("#children button").nth(15), "#sheet[data-state=writing]")
    assert book.page.locator("#ink path").count() == 0
    book.page.locator("#me").hover()
    tap_twice(book.page, book.page.locator("#me"), "[data-screen=children]")
    book.page.wait_for_timeout(700)
    assert book.page.locator("#children").is_visible()


@pytest.mark.parametrize("asleep", [False, True])
def test_a_stray_dot_does_not_keep_her_seated(begin, asleep):
    emma = begin("L", seated=False)
    emma.page.clock.install(time="2030-01-01T15:00")
    emma.page.reload()
    emma.sit(emma.children[0]).draw([[[500, 500]]])
    if asleep:  # no timer runs, and the first thing that happens is another child's stroke
        emma.page.clock.set_system_time("2030-01-02T09:00")
        emma.draw([STEM])
    else:
        emma.page.clock.fast_forward("06:00")
    expect(emma.page.locator("#children")).to_be_visible(timeout=3000)
    assert emma.stored() == []


@pytest.mark.parametrize("offline", [False, True])
def test_a_finished_letter_is_kept_when_she_taps_her_picture_and_half_a_letter_is_no_miss(begin, offline):
    book = begin("T", seated=False)
    (emma, noah), link = book.children, Link(book.page)
    model = book.sit(noah).model()
    book.draw(model[:1])
    book.page.locator("#me").tap()
    book.sit(emma)
    if offline:
        link.cut()
    book.draw(model)
    book.page.evaluate("document.getElementById('me').click()")
    link.mend()
    eventually(lambda: book.page.evaluate("localStorage.length") == 0)
    assert [(each.child_id, each.passed) for each in book.stored()] == [(emma.id, True)]


def test_a_letter_finished_as_a_pause_begins_waits_and_is_then_answered(begin, school):
    emma = begin("L")
    emma.touch("Start", {0: STEM[0]})
    for point in (STEM[-1], [680, 700]):
        emma.touch("Move", {0: point})
    pause(school, emma, True)
    emma.touch("End", {})
    emma.page.wait_for_timeout(2200)
    assert emma.stored() == []
    pause(school, emma, False)
    eventually(emma.stored)


def test_a_stroke_during_which_the_tablet_turns_is_rubbed_out(begin):
    emma = begin("L")
    emma.touch("Start", {0: STEM[0]})
    emma.touch("Move", {0: STEM[1]})
    emma.page.set_viewport_size({"width": 768, "height": 1024})
    emma.touch("Move", {0: STEM[2]})
    emma.touch("End", {})
    expect(emma.page.locator("#ink path")).to_have_count(0, timeout=3000)


def test_offline_her_picture_the_marks_and_a_dictations_picture_all_show(begin, school):
    book = begin(["LIT", "TILE"], "dictation", seated=False)
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    with school.records.begin() as db:
        drawn = {"kind": "picture", "media_type": "image/png", "content": picture.getvalue()}
        db.add(Attachment(classroom_id=book.classroom.id, text="TILE", **drawn))
        announce(db, "classroom", book.classroom.id)
    link = Link(book.page)
    model = book.sit(book.children[0]).model()
    book.page.wait_for_timeout(1500)  # her next word is fetched
    link.cut()
    book.write(model)
    book.page.locator("#me").tap()
    book.sit(book.children[0])
    eventually(lambda: book.page.locator("#model img").evaluate("picture => picture.naturalWidth") == 9)
    elsewhere = "uses => uses.map(use => use.href.baseVal).filter(href => !document.getElementById(href.slice(1)))"
    assert book.page.locator("use[href]").evaluate_all(elsewhere) == []


def test_a_touch_is_guarded_even_if_what_it_lands_on_is_taken_away(begin):
    emma = begin("T", tool="touch")
    emma.draw([emma.model()[0][::-1]])
    refused = """(dot) => {
      dot.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
      return [dot.isConnected, !dot.dispatchEvent(new Event("touchstart", { cancelable: true, bubbles: true }))];
    }"""
    assert emma.page.locator("#over circle").evaluate(refused) == [False, True]


def test_work_left_unsent_by_the_first_release_is_delivered(begin):
    emma = begin("L")
    exercise = {"lesson": emma.lesson.id, "step": 0, "version": 1, "kind": "letter", "label": "L", "help": "watch"}
    exercise |= {"word": None, "part": None, "ruling": "baseline", "lines": [200, 450, 700, 950], "letters": []}
    exercise |= {"levels": [], "box": None, "leftward": False, "progress": 0, "done": False}
    attempt = {"uid": "0" * 31 + "1", "turn": 1, "child": emma.child.id, "exercise": exercise, "strokes": emma.model()}
    key = f"outbox/1/{emma.classroom.id}/{attempt['uid']}"
    emma.page.evaluate("([key, attempt]) => localStorage.setItem(key, JSON.stringify(attempt))", [key, attempt])
    emma.page.reload()
    eventually(lambda: emma.page.evaluate("localStorage.length") == 0)
    assert [(each.uid, each.passed) for each in emma.stored()] == [(attempt["uid"], True)]
