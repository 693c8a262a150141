"""Letter and word n-grams, counted from a class's own words and sentences (the survey's "Language models")."""

from collections import Counter
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from math import log

import regex

# In nats. They only tip a close call: what a child plainly wrote stays as she wrote it.
LETTERS = 0.4  # of each nat by which the letter trigrams beat a blind guess
KNOWN_WORD = 1.5
KNOWN_PAIR = 1.0  # more, after a word that it has followed before
SIGNS = 27  # that a blind guess is among
BLIND = 0.4  # its share in the chance of every letter
SMOOTHING = 3.0  # sightings of a context, at which it counts as much as the shorter one


def words_of(text: str) -> list[str]:
    return regex.findall(r"[\p{L}\p{M}\p{N}]+", text.lower())


class Language:
    def __init__(self, texts: tuple[str, ...]) -> None:
        sentences = [words_of(text) for text in texts]
        self.words = Counter(word for sentence in sentences for word in sentence)
        self._pairs = {pair for sentence in sentences for pair in pairwise(sentence)}
        self._grams = Counter(gram[-n:] for word in self.words for gram in _trigrams(word) for n in (1, 2, 3))
        self._contexts: Counter[str] = Counter()
        for gram, count in self._grams.items():
            self._contexts[gram[:-1]] += count

    def favour(self, text: str) -> float:
        """How much likelier the text is in this class than any string of its length."""
        words = words_of(text)
        letters = sum(log(self._chance(gram) * SIGNS) for word in words for gram in _trigrams(word))
        known, pairs = sum(word in self.words for word in words), sum(pair in self._pairs for pair in pairwise(words))
        return LETTERS * letters + KNOWN_WORD * known + KNOWN_PAIR * pairs

    def near(self, word: str) -> list[str]:
        return get_close_matches(word.lower(), self.words)

    def _chance(self, trigram: str) -> float:
        """Each order is drawn towards the one below it."""
        chance = 1 / SIGNS
        for gram in (trigram[2:], trigram[1:], trigram):
            chance = (self._grams[gram] + SMOOTHING * chance) / (self._contexts[gram[:-1]] + SMOOTHING)
        return BLIND / SIGNS + (1 - BLIND) * chance


def _trigrams(word: str) -> list[str]:
    padded = f"  {word} "
    return [padded[k : k + 3] for k in range(len(word) + 1)]


language_of = lru_cache(maxsize=32)(Language)  # a class is read against the same texts all lesson
