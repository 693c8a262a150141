"""The model of a word: which letters join, how, and where everything stands."""

import string
from functools import cache
from itertools import pairwise, product

import numpy as np
import pytest

import inkcoach
from inkcoach import starters
from inkcoach.ink.samples import BOX_LINES
from inkcoach.reading import compose

load = cache(inkcoach.load)
CURSIVES = ["cursive-english", "cursive-french", "cursive-lower"]


def written(model, text):
    """In heights of a small letter, with y upward from the base line."""
    strokes, lines = compose(model, text)
    return [(np.array(stroke) - (0, lines.base)) * (1, -1) / (lines.base - lines.middle) for stroke in strokes]


def gap(one, other):
    return np.hypot(*(one[:, None] - other).T).min()


def count(name, text):
    return len(written(load(name), text))


def teaching(name, label, form):
    """The starter's small letters, with that form of one of them taught."""
    samples = [sample for sample in starters.samples(name) if sample.label in "aeg"]
    return inkcoach.train([[each for each in samples if each.label == label][form], *samples], joined=True)


@pytest.mark.parametrize("name", CURSIVES[:2])
def test_every_pair_of_small_letters_touches_without_a_jump(name):
    for first, second in product(string.ascii_lowercase, repeat=2):
        strokes = written(load(name), first + second)
        apart = count(name, first) + count(name, second)
        if name == "cursive-french" and second in "acdgoq":
            assert len(strokes) == apart
            assert min(gap(one[-1:], other) for one, other in pairwise(strokes)) < 0.05, first + second
        else:
            assert len(strokes) == apart - 1, first + second
        steps = np.concatenate([np.diff(stroke, axis=0) for stroke in strokes])
        assert np.hypot(*steps.T).max() < 0.2, first + second


@pytest.mark.parametrize("name", CURSIVES)
def test_a_join_from_the_top_of_a_letter_stays_off_the_base_line(name):
    def feet(stroke):
        return int((np.diff((stroke[:, 1] < 0.2).astype(int)) == 1).sum())

    for pair in ("oi", "vu", "we", "ol"):
        alone = sum(feet(written(load(name), letter)[0]) for letter in pair)
        assert feet(written(load(name), pair)[0]) == alone, pair


def test_a_printed_capital_is_finished_first_and_stands_apart():
    for capital in string.ascii_uppercase:
        *own, word = written(load("cursive-english"), capital + "un")
        alone = written(load("cursive-english"), capital)
        assert [len(stroke) for stroke in own] == [len(stroke) for stroke in alone], capital
        assert gap(np.concatenate(own), word) > 0.2, capital


def test_a_french_capital_joins_if_it_ends_on_the_line():
    name = "cursive-french"
    joining = [each for each in string.ascii_uppercase if count(name, each + "u") == count(name, each)]
    assert "".join(joining) == "ACEGHJKLMQRTUXYZ"


def test_the_form_that_she_teaches_says_whether_a_letter_joins():
    assert len(written(teaching("cursive-english", "g", 0), "age")) == 1
    assert len(written(teaching("cursive-english", "g", 1), "age")) == 2
    assert len(written(teaching("cursive-french", "g", 1), "eg")) == 1
    assert count("precursive", "age") == 3


def test_letters_without_lead_ins_keep_their_shapes_when_she_joins_them():
    model = inkcoach.train([each for each in starters.samples("precursive") if each.label in "vlie"], joined=True)
    word, _ = written(model, "vile")
    assert (np.diff((word[:, 1] < 0.1).astype(int)) == 1).sum() == 4
    assert word[word[:, 0] < 0.9][-1, 1] > 0.8  # the second arm of the v
    assert np.ptp(word[word[:, 1] > 1.3, 0]) < 0.02  # up and down one stem


def test_any_drawings_can_be_joined():
    rng = np.random.default_rng(0)

    def scrawl():
        corner, size = rng.integers(0, 900, 2), rng.choice([2, 30, 600])
        return [
            (corner + rng.integers(0, size, (rng.choice([1, 2, 9]), 2))).tolist() for _ in range(rng.integers(1, 4))
        ]

    for lines in [BOX_LINES, None] * 30:
        model = inkcoach.train([inkcoach.Sample(label, scrawl(), lines) for label in "aBo."], joined=True)
        assert np.isfinite(np.concatenate(written(model, "Baoa. oB"))).all()


def test_a_words_dots_come_before_its_full_stop_and_a_space_is_wider_than_any_gap():
    body, dot, stop = written(load("cursive-english"), "in.")
    assert dot[0, 1] > 1 > 0.1 > stop[0, 1]
    assert stop[0, 0] > body[:, 0].max()
    strokes = written(load("print"), "Oz, so")
    gaps = [after[:, 0].min() - before[:, 0].max() for before, after in pairwise(strokes)]
    assert gaps[2] > 3 * max(gaps[:2] + gaps[3:]) > 0


@pytest.mark.parametrize("name", ["precursive", "cursive-english", "cursive-french"])
def test_the_model_of_a_word_passes_as_that_word(name):
    for word in ("Chloe", "quick", "brave", "fox", "Jumps", "lazy", "dog", "when", "Tim"):
        strokes, lines = compose(load(name), word)
        assert load(name).grade_word(word, strokes, lines=lines).passed, word
