"""What is set from single letters. Most of it is no word, so that the reader learns letters and not spellings."""

import string

import numpy as np

VOWELS = "aaeeeiioouuy"
CONSONANTS = "bbccddffgghhjkkllmmnnppqrrssttvvwwxz"
ACCENTED = {"a": "àâ", "c": "ç", "e": "éèêë", "i": "îï", "o": "ô", "u": "ùûü"}
MARKS = ".....,,!!??:;"


def word(rng: np.random.Generator) -> str:
    """Letters at random, or vowels and consonants by turns with a few doubled."""
    length = int(rng.choice([1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8]))
    if rng.random() < 0.3:
        return "".join(pick(string.ascii_lowercase, rng) for _ in range(length))
    letters, vowel = "", rng.random() < 0.3
    while len(letters) < length:
        letters += pick(VOWELS if vowel else CONSONANTS, rng) * (2 if rng.random() < 0.07 else 1)
        vowel ^= rng.random() < 0.8
    return "".join(pick(ACCENTED[each], rng) if each in ACCENTED and rng.random() < 0.1 else each for each in letters)


def sentence(rng: np.random.Generator) -> str:
    words = [word(rng) for _ in range(rng.integers(2, 5))]
    if rng.random() < 0.7:
        words[0] = pick(string.ascii_uppercase, rng) + words[0][1:]
    text = words[0]
    for following in words[1:]:
        text += str(rng.choice([" ", ", ", "'", "-", ". "], p=[0.82, 0.06, 0.06, 0.03, 0.03])) + following
    return text + (pick(MARKS, rng) if rng.random() < 0.7 else "")


def text(rng: np.random.Generator, joined: bool) -> str:
    """Only print has numbers and whole words in capitals."""
    kind = rng.random()
    if kind < 0.12:
        return sentence(rng)
    if kind < (0.3 if joined else 0.2):
        return pick(string.ascii_uppercase, rng) + word(rng)
    if kind < 0.27 and not joined:
        return "".join(pick(string.ascii_uppercase, rng) for _ in range(rng.integers(1, 6)))
    if kind < 0.37 and not joined:
        return "".join(pick(string.digits, rng) for _ in range(rng.integers(1, 4)))
    return word(rng)


def pick(letters: str, rng: np.random.Generator) -> str:
    return letters[rng.integers(len(letters))]
