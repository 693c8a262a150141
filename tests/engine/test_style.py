import numpy as np
import pytest

from inkcoach import InkError, LabelError, starters
from inkcoach.ink.distort import distort
from inkcoach.ink.strokes import as_strokes
from inkcoach.reading.style import train_styles

NAMES = ("print-lower", "cursive-lower", "print-upper")
DRAWINGS = {name: [sample.strokes for sample in starters.samples(name)] for name in NAMES}


@pytest.fixture(scope="module")
def styles():
    return train_styles(DRAWINGS)


@pytest.mark.parametrize("name", NAMES)
def test_five_letters_in_another_hand_tell_the_style(styles, name):
    rng = np.random.default_rng(1)
    for _ in range(5):
        chosen = rng.choice(len(DRAWINGS[name]), 5, replace=False)
        inks = [[30 * stroke + 9 for stroke in distort(as_strokes(DRAWINGS[name][k]), rng)] for k in chosen]
        assert styles.tell(inks) == name


def test_more_letters_make_the_score_surer(styles):
    few, many = (styles.scores(DRAWINGS["cursive-lower"][:count]) for count in (1, 10))
    assert sum(few.values()) == pytest.approx(1)
    assert 1 / 3 < few["cursive-lower"] < many["cursive-lower"]


def test_a_tap_has_scores(styles):
    assert sum(styles.scores([[[[3, 3]]]]).values()) == pytest.approx(1)


def test_missing_styles_and_missing_ink_are_named(styles):
    with pytest.raises(LabelError, match="two"):
        train_styles({"print": DRAWINGS["print-lower"]})
    with pytest.raises(InkError, match="'kufi' has no drawings"):
        train_styles({"kufi": [], "print": DRAWINGS["print-lower"]})
    with pytest.raises(InkError, match="at least one"):
        styles.tell([])


def test_a_scribble_is_learnt_without_costly_variants(monkeypatch):
    scribble, line, varied = [np.random.default_rng(0).random((1000, 2))], [[[0, 0], [0, 9]]], []
    monkeypatch.setattr("inkcoach.reading.style.distort", lambda strokes, *_: varied.append(strokes) or strokes)
    assert train_styles({"scribble": [scribble], "line": [line]}).tell([scribble]) == "scribble"
    assert max(len(strokes[0]) for strokes in varied) < 100
