"""What comes next: the path of Simonnet 2017, section 3, from word to letter to primitive and back. Pure rules."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from inkcoach_school.helps import FREE, HELPS, Help
from inkcoach_school.tables.work import UNMARKED

PASSING = ("good", "very-good")

# Chosen so that no letter holds a child for more than about two minutes.
MISSES_FOR_HELP = 3  # in a row
MISSES_WITH_HELP = 2  # more, and she moves on
PRIMITIVE_TRIES = 2
MOST_PRIMITIVES = 2  # of one letter
MOST_LETTERS = 3  # of one word are practised alone


class Task(Struct, frozen=True, omit_defaults=True):
    """Something to write until it has passed `times` with no more help than `goal`."""

    kind: str
    label: str
    help: Help
    goal: Help = "memory"
    letters: tuple[str, ...] = ()  # the labels that write a word
    levels: tuple[str, ...] = ()  # of a word in boxes: each box's level, blank until it is written
    parts: tuple[int, ...] = ()  # of a letter: those that failed; of a primitive: itself
    misses: int = 0  # in a row
    helped: bool = False  # misses have brought more help already
    practised: bool = False  # the word's failing letters have been practised alone
    times: int = 1  # passes still wanted at the goal

    @property
    def box(self) -> int | None:
        return self.levels.index("") if self.levels else None

    @property
    def asks(self) -> tuple[str, str, Help]:
        """What the next attempt is to be."""
        return (self.kind, self.label, self.help) if self.box is None else ("letter", self.letters[self.box], self.help)


class Place(Struct, frozen=True, omit_defaults=True):
    """Where a child is in a lesson."""

    item: int = -1
    tasks: tuple[Task, ...] = ()  # the one in hand, then those that she goes back up to
    misses: int = 0  # in a row, whatever the task
    done: bool = False  # she has been through it all, and goes round again
    reviewed: int = 0  # the last day, as an ordinal, on which it brought back earlier letters

    @property
    def stuck(self) -> bool:
        return max([self.misses, *(task.misses for task in self.tasks)]) >= MISSES_FOR_HELP


class Outcome(NamedTuple):
    level: str
    part: int | None = None  # of the taught form: the one that the hint names
    letters: tuple[str, ...] = ()  # those of a word that were badly made

    @property
    def passed(self) -> bool:
        """Unmarked work moves her on too."""
        return self.level in (*PASSING, UNMARKED)


class Course(NamedTuple):
    """A lesson, as one child meets it."""

    items: tuple[Task | None, ...]  # none where the alphabet cannot write one
    review: tuple[Task, ...]  # letters from other lessons, which come last, once a day
    has_letter: Callable[[str], bool]
    day: int  # today's ordinal
    once: bool  # she has one try at each item, and does not go round again


def advance(place: Place, outcome: Outcome, course: Course) -> Place:
    task, *above = place.tasks
    tasks = (*(_after_one_try(task, outcome) if course.once else _after(task, outcome)), *above)
    return settle(replace(place, tasks=tasks, misses=0 if outcome.passed or course.once else place.misses + 1), course)


def settle(place: Place, course: Course) -> Place:
    """The place with a task in hand, unless the lesson has nothing more that she can write."""
    tasks = tuple(task for task in place.tasks if all(map(course.has_letter, task.letters or (task.label,))))
    item, done, reviewed = place.item, place.done, place.reviewed
    while not tasks and any(course.items):
        item += 1
        if item > len(course.items):
            item, done = 0, True
        if done and course.once:
            break
        if item == len(course.items):
            tasks, reviewed = course.review if reviewed != course.day else (), course.day
        elif task := course.items[item]:
            tasks = (_for_another_round(task) if done else task,)
    return Place(item, tasks, place.misses, done, reviewed)


def progress(place: Place, course: Course) -> float:
    """From 0 to 1. Each rung of help and each repeat counts, so that a lesson of one letter shows some too."""
    if place.done or place.item >= len(course.items):
        return 1.0
    whole, left = (_passes_wanted(task) for task in (course.items[place.item] or place.tasks[-1], place.tasks[-1]))
    return (place.item + max(whole - left, 0) / whole) / len(course.items)


def _passes_wanted(task: Task) -> int:
    return max(HELPS.index(task.goal) - HELPS.index(task.help), 0) + task.times


def _for_another_round(task: Task) -> Task:
    """She has had the tracing, unless it is all that the lesson asks."""
    return task if task.help in FREE else replace(task, help="copy" if task.goal in FREE else "trace")


def _after_one_try(task: Task, outcome: Outcome) -> tuple[Task, ...]:
    """Only the word's further boxes are left."""
    return _after_box(task, task.box, outcome) if task.box is not None and task.levels.count("") > 1 else ()


def _after(task: Task, outcome: Outcome) -> tuple[Task, ...]:
    """What replaces the task: nothing once she is through with it."""
    if task.box is not None:
        return _after_box(task, task.box, outcome)
    if outcome.passed:
        return _with_less_help(task)
    task = replace(task, misses=task.misses + 1)
    if task.kind == "primitive":
        return (task,) if task.misses < PRIMITIVE_TRIES else ()
    if outcome.part is not None and outcome.part not in task.parts:
        task = replace(task, parts=(*task.parts, outcome.part)[-MOST_PRIMITIVES:])
    if task.misses >= MISSES_FOR_HELP and not task.helped:
        return (*_primitives(task), replace(task, help=_more(task.help), helped=True))
    if task.misses >= MISSES_FOR_HELP + MISSES_WITH_HELP:
        return ()
    if task.letters and outcome.letters and not task.practised:
        return (*_alone(outcome.letters, task.help), replace(task, practised=True))
    return (task,)


def _after_box(word: Task, box: int, outcome: Outcome) -> tuple[Task, ...]:
    levels = (*word.levels[:box], outcome.level, *word.levels[box + 1 :])
    if "" in levels:
        return (replace(word, levels=levels),)
    failed = tuple(letter for letter, level in zip(word.letters, levels, strict=True) if level not in PASSING)
    if not failed:
        return _with_less_help(replace(word, levels=("",) * len(levels)))
    if word.practised:
        return ()
    kept = tuple(level if level in PASSING else "" for level in levels)
    return (*_alone(failed, word.help), replace(word, levels=kept, practised=True))


def _with_less_help(task: Task) -> tuple[Task, ...]:
    rung = HELPS.index(task.help)
    if rung < HELPS.index(task.goal):
        return (replace(task, help=HELPS[rung + 1], misses=0, practised=False),)
    return (replace(task, times=task.times - 1, misses=0, practised=False),) if task.times > 1 else ()


def _more(help: Help) -> Help:
    return HELPS[max(HELPS.index(help) - 1, 0)]


def _alone(letters: tuple[str, ...], help: Help) -> list[Task]:
    """Each starts with more help than the word gave, and ends with as little."""
    return [Task("letter", label, _more(help), help) for label in list(dict.fromkeys(letters))[:MOST_LETTERS]]


def _primitives(task: Task) -> list[Task]:
    """The parts that failed or, where no hint has named one, the first."""
    parts = sorted(task.parts or [0]) if task.kind == "letter" else []
    return [Task("primitive", task.label, "watch", "watch", parts=(part,)) for part in parts]
