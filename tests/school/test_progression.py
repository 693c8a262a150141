from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkcoach_school.lessons import words
from inkcoach_school.progression.courses import WeakLetter, course_of
from inkcoach_school.progression.rules import Outcome, Place, advance, progress, settle
from inkcoach_school.tables.lessons import Lesson

CAPITALS = set("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
PASS, MISS = Outcome("good"), Outcome("incorrect")


class Walk:
    def __init__(self, items, kind="letters", help="watch", name="Emma", labels=CAPITALS, weak=(), **fields):
        lesson = Lesson(id=2, alphabet_id=1, kind=kind, items=list(items), help=help, **fields)
        self.course = course_of(lesson, labels, name, "fr", list(weak))
        self.place = settle(Place(), self.course)

    @property
    def asks(self):
        return self.place.tasks[0].asks

    def then(self, *outcomes):
        """What she is asked after each outcome."""
        asked = []
        for outcome in outcomes:
            self.place = advance(self.place, outcome, self.course)
            asked.append(" ".join(self.asks))
        return asked


def test_help_fades_with_success():
    assert Walk("AB").then(*[PASS] * 4) == ["letter A trace", "letter A copy", "letter A memory", "letter B watch"]


def test_three_misses_bring_the_failing_parts_and_more_help_and_then_she_moves_on():
    walk = Walk("AB", help="copy")
    assert walk.then(Outcome("average", 2), Outcome("average", 1)) == ["letter A copy"] * 2
    assert not walk.place.stuck
    walk.then(MISS)
    assert [(task.kind, task.parts) for task in walk.place.tasks[:2]] == [("primitive", (1,)), ("primitive", (2,))]
    assert walk.then(PASS, PASS) == ["primitive A watch", "letter A trace"]
    assert walk.place.stuck
    assert walk.then(MISS, MISS) == ["letter A trace", "letter B copy"]


def test_a_failed_box_is_practised_alone_and_then_written_again_in_its_word():
    walk = Walk(["LIT"], "words", "copy")
    assert walk.then(PASS, MISS, PASS) == ["letter I copy", "letter T copy", "letter I trace"]
    assert walk.place.tasks[0].box is None
    walk.then(PASS, PASS)
    assert (walk.place.tasks[0].box, walk.place.tasks[0].levels) == (1, ("good", "", "good"))
    assert walk.then(PASS) == ["letter L memory"]


def test_badly_made_letters_of_a_joined_word_are_practised_once():
    walk, miss = Walk(["LIT"], "joined", "trace"), Outcome("average", letters=("T",))
    assert walk.then(miss, PASS, PASS, miss) == ["letter T watch", "letter T trace", *["word LIT trace"] * 2]


def test_a_sum_shows_its_answer_only_after_three_misses():
    assert Walk(["3+4"], "sums").then(MISS, MISS, MISS) == ["sum 3+4 memory", "sum 3+4 memory", "sum 3+4 copy"]


def test_weak_letters_of_other_lessons_come_back_before_the_end():
    weak = [WeakLetter(9, "X", 1), WeakLetter(1, "A", 1), WeakLetter(1, "Y", 2), WeakLetter(1, "K", 1)]
    walk = Walk("A", help="memory", weak=weak)
    assert walk.then(PASS, PASS) == ["letter K trace", "letter K copy"]
    assert not walk.place.done
    assert walk.then(PASS) == ["letter A memory"]
    assert walk.place.done


@pytest.mark.parametrize(
    ("name", "labels", "written"),
    [
        ("Zoë", CAPITALS, "ZOE"),
        ("Éloïse", CAPITALS | {"É"}, "ÉLOISE"),
        ("Anne-Lou", CAPITALS, "ANNE LOU"),
        ("Zoë", set("Zoeë") | CAPITALS, "Zoë"),
        ("美", CAPITALS, None),
    ],
)
def test_her_name_and_the_day_are_written_as_the_alphabet_can(name, labels, written):
    items = Walk(["LIT"], "words", name=name, labels=labels, own_name=True, weekday=True).course.items
    day = words.weekdays("fr")[date.today().weekday()].upper()
    assert [task and task.label for task in items] == [written, day, "LIT"]


def test_a_letter_that_has_left_the_alphabet_is_passed_over():
    without = Walk("AB", labels={"B"})
    assert settle(Walk("AB").place, without.course).tasks[0].label == "B"
    assert Walk("AB", labels={"C"}).place.tasks == ()


OUTCOMES = st.builds(
    Outcome, st.sampled_from(["incorrect", "good"]), st.none() | st.integers(0, 3), st.sampled_from([(), ("O",)])
)


@given(st.sampled_from(["letters", "words", "joined", "dictation"]), st.lists(OUTCOMES, min_size=1, max_size=12))
def test_no_run_of_results_holds_a_child_for_ever(kind, outcomes):
    walk = Walk(["O" if kind == "letters" else "ON"], kind)
    for step in range(200):
        walk.then(outcomes[step % len(outcomes)])
        assert 0 <= progress(walk.place, walk.course) <= 1
        if walk.place.done:
            break
    assert walk.place.done
