"""The kinds of lesson: a record each, which the form, the marking and the reports read."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from inkcoach.reading import MissingLettersError, spell
from inkcoach_school.errors import N_
from inkcoach_school.lessons import sums, words


@dataclass(frozen=True)
class Kind:
    name: str  # as a lesson stores it
    exercise: str  # as attempts and tablets call one of its items
    title: str
    starter: str  # offered while she has no alphabet that suits
    any_alphabet: bool = True  # her newest alphabet of letters suits
    field: str = "words"  # of the form, with its label and example; kinds may share one
    label: str = N_("Words, one a line or with commas")
    example: str = ""
    split: Callable[[str], list[str]] = words.split
    parse: Callable[[str, Collection[str]], str] = words.as_written  # a typed item as stored, given the labels
    solve: Callable[[str], str] | None = None  # what she is to write, if it is not the item
    read: bool = False  # the answer is hidden, and her ink is read
    single: bool = False  # an item is one of the alphabet's labels, ticked in the form and followed stroke by stroke
    traced: bool = False  # an item is a path that is always gone over, and judged by `progression.patterns`
    boxed: bool = False  # each letter has a box
    personal: bool = False  # it can begin with the child's name and the day
    spoken: bool = False  # she hears the item, so its spelling is hers
    wraps: bool = False  # she writes on several lines
    free: bool = False  # an item is only a topic: what she writes is read, and not marked

    @property
    def unboxed(self) -> bool:
        """Her letters have to be found in the ink."""
        return not (self.single or self.boxed)

    def answer(self, item: str) -> str:
        if self.free:
            return ""
        return self.solve(item) if self.solve else item

    def letters(self, item: str, labels: Collection[str]) -> list[str]:
        """The labels that write the answer, or MissingLettersError. With no answer, one letter stands for the rest."""
        if self.free:
            return sorted(labels, key=lambda label: (not label.isalpha(), label))[:1]
        if self.single and item not in labels:
            raise MissingLettersError(item, [item])
        return [item] if self.single else spell(self.answer(item), labels)


PATTERNS = Kind(
    "patterns", "pattern", N_("Patterns"), "patterns", any_alphabet=False, field="item", single=True, traced=True
)
LETTERS = Kind("letters", "letter", N_("Letters or shapes"), "print-lower", field="item", single=True)
WORDS = Kind("words", "word", N_("Words in boxes"), "print", boxed=True, personal=True)
JOINED = Kind("joined", "word", N_("Words on a line"), "cursive-lower", any_alphabet=False, personal=True)
DICTATION = Kind("dictation", "dictation", N_("Dictation"), "print", read=True, spoken=True)
SENTENCES = Kind(
    name="sentences",
    exercise="sentence",
    title=N_("Sentences"),
    starter="print",
    field="sentences",
    label=N_("Sentences, one a line"),
    split=str.splitlines,
    wraps=True,
)
DICTATED_SENTENCES = replace(
    SENTENCES,
    name="dictated-sentences",
    exercise="dictated-sentence",
    title=N_("Dictated sentences"),
    read=True,
    spoken=True,
)
FREE_WRITING = Kind(
    name="free-writing",
    exercise="free-writing",
    title=N_("Free writing"),
    starter="print",
    field="topics",
    label=N_("What to write about, one a line. You can then add a picture for each"),
    split=str.splitlines,
    parse=words.topic,
    read=True,
    spoken=True,
    wraps=True,
    free=True,
)
SUMS = Kind(
    name="sums",
    exercise="sum",
    title=N_("Sums"),
    starter="digits",
    any_alphabet=False,
    field="sums",
    label=N_("Sums, one a line or with commas"),
    example="3 + 4, 9 - 2",
    split=sums.split,
    parse=lambda text, _: sums.plain(text),
    solve=sums.answer,
    read=True,
)

IN_THE_FORM = (PATTERNS, LETTERS, WORDS, JOINED, SENTENCES, DICTATION, DICTATED_SENTENCES, FREE_WRITING, SUMS)
KINDS = {kind.name: kind for kind in IN_THE_FORM}
EXERCISES = {kind.exercise: kind for kind in KINDS.values()} | {"primitive": LETTERS}
WORD_EXERCISES = [name for name, kind in EXERCISES.items() if not (kind.single or kind.free)]  # marked by reading


def of(exercise: str) -> Kind:
    """By an exercise's or an attempt's `kind`. A letter that was left out of a word counts with the letters."""
    return EXERCISES.get(exercise, LETTERS)
