from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkcoach_school.lessons import words
from inkcoach_school.progression.courses import course_of
from inkcoach_school.progression.returning import DueLetter, WeakLetter, held
from inkcoach_school.progression.rules import Outcome, Place, advance, progress, settle
from inkcoach_school.tables.lessons import Lesson
from inkcoach_school.tables.people import Child, Classroom

CAPITALS = set("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
PASS, MISS = Outcome("good"), Outcome("incorrect")


class Walk:
    def __init__(self, items, kind="letters", help="watch", name="Emma", labels=CAPITALS, weak=(), due=(), **fields):
        child = Child(name=name, classroom=Classroom(language="fr"), help=fields.pop("her_help", None))
        fields = {"goal": "memory", "repeats": 1, "once": False} | fields
        lesson = Lesson(id=2, alphabet_id=1, kind=kind, items=list(items), help=help, **fields)
        self.course = course_of(lesson, labels, child, date.today(), weak, due)
        self.place = settle(Place(), self.course)

    @property
    def asks(self):
        return self.place.tasks[0].asks

    def then(self, *outcomes):
        """What she is asked after each outcome."""
        asked = []
        for outcome in outcomes:
            self.place = advance(self.place, outcome, self.course)
            asked.append(" ".join(self.asks) if self.place.tasks else None)
        return asked


def test_help_fades_with_success():
    assert Walk("AB").then(*[PASS] * 4) == ["letter A trace", "letter A copy", "letter A memory", "letter B watch"]


def test_each_item_is_passed_as_often_as_the_lesson_says_and_help_ends_where_it_says():
    walk, shares = Walk("AB", goal="trace", repeats=2), []
    for asked in ("letter A trace", "letter A trace", "letter B watch"):
        assert walk.then(PASS) == [asked]
        shares.append(progress(walk.place, walk.course))
    assert shares == pytest.approx([1 / 6, 2 / 6, 3 / 6])
    assert walk.then(PASS, MISS, PASS, PASS) == [*["letter B trace"] * 3, "letter A trace"]
    assert walk.place.done


def test_a_lesson_of_one_try_ends_whatever_she_writes():
    walk = Walk(["ON", "I"], "words", "memory", weak=[WeakLetter(1, "K", 1)], once=True, her_help="watch")
    assert walk.then(MISS, MISS, MISS) == ["letter N memory", "letter I memory", None]
    assert (walk.place.done, walk.place.stuck, settle(walk.place, walk.course).tasks) == (True, False, ())


def test_her_own_help_comes_before_the_lessons_but_shows_no_hidden_answer():
    assert Walk("A", help="memory", her_help="trace").asks == ("letter", "A", "trace")
    assert Walk(["3+4"], "sums", her_help="trace").asks == ("sum", "3+4", "memory")


def test_due_letters_come_back_in_a_plan_only_and_once_a_day():
    due = [DueLetter(1, "K", True), DueLetter(1, "A", False), DueLetter(9, "X", False), DueLetter(1, "L", False)]
    assert Walk("A", help="memory", due=due).then(PASS) == ["letter A memory"]
    walk = Walk("A", help="memory", due=due, plan_id=1)
    assert walk.then(*[PASS] * 5) == ["letter K copy", "letter K memory", "letter L memory", *["letter A memory"] * 2]
    walk.course = walk.course._replace(day=walk.course.day + 1)
    assert walk.then(PASS) == ["letter K copy"]


def test_rests_widen_while_she_remembers_and_start_again_when_she_slips():
    day, days, rests = date(2026, 9, 1), [], []
    assert held([(day, 0, 3)]) is None
    for passes, misses in [(2, 1), (1, 0), (1, 0), (1, 0), (1, 1), (2, 0)]:
        days.append((day, passes, misses))
        rests.append(next(rest for rest in range(99) if held(days).lateness(day + timedelta(rest)) >= 1))
        day += timedelta(rests[-1])
    assert rests == [1, 3, 7, 14, 1, 3]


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
