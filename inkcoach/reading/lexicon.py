"""A lesson's words: their spelling in an alphabet, their letter bigrams, and the nearest of them to a misspelling."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from inkcoach.errors import InkError, LabelError
from inkcoach.ink.strokes import Array
from inkcoach.reading.script import Script
from inkcoach.reading.search import NEVER, Costs, word_costs
from inkcoach.reading.spelling import spell_apart

MAX_WORDS = 10_000
MAX_STEPS = 500_000_000  # letters of the lexicon × runs of the ink: about a second
SMOOTHING = 1.0  # sightings credited to every pair of letters, so that any string can be read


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
    """A letter that the alphabet lacks gets the number after its last label, and matches any ink poorly."""

    def __init__(self, script: Script, words: tuple[str, ...]) -> None:
        self.script = script
        self.words = sorted(set(words))
        unknown = len(script.labels)
        self.spellings = [
            [script.index.get(label, unknown) for part in spell_apart(word, script.index) for label in part]
            for word in self.words
        ]
        self.letters = np.array([label for spelling in self.spellings for label in spelling], np.int64)
        self.starts = np.cumsum([0, *map(len, self.spellings)])

    def costs(self, costs: Costs) -> Array:
        if len(self.letters) * len(costs.firsts) > MAX_STEPS:
            raise InkError("the ink is too long to be read against a lexicon this large")
        return word_costs(self.letters, self.starts, costs)

    @cached_property
    def surprise(self) -> Array:
        """-log P(letter | the one before), less that of a uniform guess. The last row and column are a word's edge."""
        edge = len(self.script.labels)
        counts = np.full((edge + 1, edge + 1), SMOOTHING)
        chain = np.insert(self.letters, self.starts, edge)
        np.add.at(counts, (chain[:-1], chain[1:]), 1)
        surprise: Array = -np.log(counts / counts.mean(axis=1, keepdims=True))
        return surprise

    def distances(self, labels: list[int]) -> Array:
        """Weighted edit distance to each word (Wagner and Fischer): letters that look alike are cheap to swap.

        It is the search that reads ink, run on one piece for each letter.
        """
        pieces = np.arange(len(labels))
        swaps = np.vstack((self.script.swaps[:, labels], np.ones(len(labels))))
        ones = np.ones(len(labels))
        return self.costs(Costs(np.ascontiguousarray(swaps), ones, ones * NEVER, 1.0, pieces, pieces + 1))


lexicon_of = lru_cache(maxsize=32)(Lexicon)  # a class reads against the same few lists all lesson
