"""A lesson's words: their spelling in an alphabet, and the nearest of them to a misspelling."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, islice

import numpy as np

from inkcoach.errors import InkError, LabelError
from inkcoach.ink.kernel import Integers
from inkcoach.ink.strokes import Array
from inkcoach.reading.fitted.opinion import columns_of
from inkcoach.reading.script import Script
from inkcoach.reading.search import NEVER, Costs, word_costs
from inkcoach.reading.spelling import spell_apart

MAX_WORDS = 10_000
MAX_STEPS = 500_000_000  # letters of the lexicon × runs of the ink: about a second


def checked_words(words: Iterable[str]) -> tuple[str, ...]:
    """The words, less blank ones, which a list typed a word a line often ends with."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise LabelError("a lexicon must be a list of words")
    listed = tuple(islice(words, MAX_WORDS + 1))
    if len(listed) > MAX_WORDS:
        raise LabelError(f"a lexicon may hold {MAX_WORDS:,} words at most")
    if not all(isinstance(word, str) for word in listed):
        raise LabelError("every word of a lexicon must be text")
    return tuple(word for word in listed if word.strip())


class Lexicon:
    """A letter that the alphabet lacks matches any of the teacher's drawings poorly."""

    def __init__(self, script: Script, words: tuple[str, ...]) -> None:
        self.script = script
        self.words = sorted(set(words))
        self.spellings = [tuple(chain(*spell_apart(word, script.index))) for word in self.words]
        numbers = [script.numbers(spelling) for spelling in self.spellings]
        self.letters, self.starts = np.concatenate(numbers), np.cumsum([0, *map(len, numbers)])

    @cached_property
    def columns(self) -> tuple[Integers, Integers]:
        """For the fitted reader."""
        columns = columns_of(self.script)
        assert columns
        return columns.end_to_end(self.spellings)

    def costs(self, costs: Costs) -> Array:
        if len(self.letters) * len(costs.firsts) > MAX_STEPS:
            raise InkError("the ink is too long to be read against a lexicon this large")
        return word_costs(self.letters, self.starts, costs)

    def distances(self, written: list[str]) -> Array:
        """Weighted edit distance to each word (Wagner and Fischer): letters that look alike are cheap to swap.

        It is the search that reads ink, run on one piece for each letter.
        """
        labels = self.script.numbers(written)
        pieces = np.arange(len(labels))
        swaps = np.pad(self.script.swaps, (0, 1), constant_values=1)[:, labels]
        ones = np.ones(len(labels))
        return self.costs(Costs(np.ascontiguousarray(swaps), ones, ones * NEVER, 1.0, pieces, pieces + 1))


lexicon_of = lru_cache(maxsize=32)(Lexicon)  # a class reads against the same few lists all lesson
