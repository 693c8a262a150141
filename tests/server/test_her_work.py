"""All that a child writes is marked and kept, and nothing that she did not write."""

import random
from functools import cache

import pytest

from inkcoach_school.progression.returning import weak_letters
from inkcoach_school.tables.work import Attempt
from tests.support.workbook import SCRIBBLE, Pupil, backwards


@pytest.fixture(scope="module")
def begin(shared_school):
    school, teacher = shared_school, shared_school.teacher()
    alphabet = cache(lambda starter: school.alphabet(teacher, starter))

    def begin(items, kind="letters", starter="print", **fields):
        classroom = school.classroom(teacher)
        school.lesson(classroom, alphabet(starter), items, kind, **fields)
        return Pupil(school.tablet(classroom), classroom.children[0])

    return begin


def stored(school, pupil):
    with school.records() as db:
        return db.query(Attempt).filter_by(child_id=pupil.child.id).order_by(Attempt.id).all()


def zigzag(turns):
    chance = random.Random(turns)
    return [[[500 + 1000 * k / turns, 200 + 500 * (k % 2) + chance.randint(-20, 20)] for k in range(turns)]]


@pytest.mark.parametrize("turns", [12, 40, 1500])
@pytest.mark.parametrize(("item", "kind", "starter"), [("3+4", "sums", "digits"), ("cat", "dictation", "print")])
def test_a_scribble_is_a_miss_and_no_answer(school, begin, item, kind, starter, turns):
    emma = begin([item], kind, starter)
    verdict = emma.write(zigzag(turns))["verdict"]
    assert (verdict["level"], verdict["written"], verdict["letters"]) == ("incorrect", "?", [])
    assert [(each.label, each.passed) for each in stored(school, emma)] == [(item, False)]


def test_three_dense_scribbles_on_a_word_bring_more_help(school, begin):
    emma = begin(["cat"], "joined", help="copy")
    for _ in range(3):
        emma.write(zigzag(1500))
    assert emma.asked == ("word", "cat", "trace")


def test_a_misspelling_leaves_no_letter_that_she_was_not_asked_for(school, begin):
    emma = begin(["cat"], "dictation")
    c, o, a, t, bar = emma.model(label="cOat")
    verdict = emma.write([c, *backwards([o]), a, t, bar])["verdict"]
    assert (verdict["written"], verdict["slips"]) == ("coat", [[1, 2]])
    assert [each.label for each in stored(school, emma) if each.kind == "letter"] == list("cat")
    with school.records() as db:
        assert weak_letters(db, emma.child.id) == []


@pytest.mark.parametrize(
    ("item", "kind", "starter", "changes"),
    [
        ("l", "letters", "print", {}),
        ("l", "letters", "print", {"kind": "primitive", "part": 0}),
        ("l", "joined", "print", {}),
        ("1+0", "sums", "digits", {}),
    ],
)
def test_with_no_guide_lines_a_speck_fails_and_a_small_letter_passes(school, begin, item, kind, starter, changes):
    emma = begin([item], kind, starter, ruling="none")
    assert emma.write([[[500, 400], [500, 406], [500, 412]]], **changes)["verdict"]["level"] == "incorrect"
    assert emma.write([[[500, 400], [500, 480], [500, 560]]], **changes)["verdict"]["passed"]


def test_ink_that_she_left_behind_is_kept_only_if_it_is_whole(school, begin):
    def leave(pupil, strokes):
        answer = pupil.socket.call("attempt", pupil.message(strokes) | {"unasked": True})
        return answer["verdict"] and answer["verdict"]["passed"]

    emma, noah = begin("T"), begin(["cat"], "dictation")
    whole = emma.model()
    assert [leave(emma, ink) for ink in (whole[:1], SCRIBBLE, backwards(whole), whole)] == [None, None, False, True]
    assert len(stored(school, emma)) == 2
    assert [leave(noah, ink) for ink in (noah.model()[:2], noah.model())] == [None, True]


def test_a_letter_is_final_only_if_it_passes_and_no_accepted_form_has_more_to_come(begin):
    def ends(pupil, strokes):
        answer = pupil.socket.call("stroke", {"exercise": pupil.exercise, "strokes": strokes})
        return answer["complete"], answer["final"]

    emma, noah = begin("T"), begin("7")
    whole = emma.model()
    assert [ends(emma, ink) for ink in (whole[:1], backwards(whole), whole)] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert ends(noah, noah.model()) == (True, False)  # he may yet cross it


def test_her_album_has_her_best_freehand_try_at_each_letter_that_she_has_passed(begin):
    emma = begin("TL", help="trace")
    model = emma.model()
    moved = [[[x + 30, y] for x, y in stroke] for stroke in model]
    for ink in (moved, SCRIBBLE):
        emma.write(ink, help="copy")
    emma.write(model)
    emma.write(SCRIBBLE, label="L")
    pages = emma.socket.call("album", {})["pages"]
    assert [(page["label"], page["strokes"][0][0]) for page in pages] == [("T", moved[0][0])]


@pytest.mark.parametrize("legs", [20, 150])
@pytest.mark.parametrize(("item", "kind", "starter"), [("3+4", "sums", "digits"), ("cat", "dictation", "print")])
def test_an_even_scribble_is_a_miss_however_many_letters_it_would_make(begin, item, kind, starter, legs):
    ink = [[[200 + 50 * k / legs, 700 - 37.5 * abs(k % 24 - 12)] for k in range(12 * legs + 1)]]
    verdict = begin([item], kind, starter).write(ink)["verdict"]
    assert (verdict["level"], verdict["written"]) == ("incorrect", "?")
