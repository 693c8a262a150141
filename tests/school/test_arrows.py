"""The arrows of a model on paper."""

import numpy as np
import pytest

from inkcoach.ink.paths import stepped
from inkcoach.ink.samples import BOX_LINES
from inkcoach_school.reports import arrows, sheets
from tests.support.sheets import load


def test_an_arrow_runs_beside_each_leg_the_way_that_the_pen_goes():
    found = arrows.marks([[[400, 200], [400, 700], [700, 700]]], BOX_LINES)
    down, across = (np.subtract(each.head[0], each.shaft[0]) for each in found.arrows)
    assert (down[0], across[1]) == (0, 0)
    assert min(down[1], across[0]) > found.unit / 2
    assert found.starts == [arrows.Start([400, 200], None)]


def test_only_a_letter_of_several_strokes_is_numbered_and_a_dot_has_no_arrow():
    i = [[[500, 450], [500, 700]], [[500, 330], [500, 332]]]
    letter, word = arrows.marks(i, BOX_LINES), arrows.marks(i, BOX_LINES, word=True)
    assert len(letter.arrows) == len(word.arrows) == 1
    assert [bool(start.number) for start in letter.starts + word.starts] == [True, True, False, False]


@pytest.mark.parametrize("starter", ["print", "cursive-french"])
def test_every_letter_has_an_arrow_near_its_start(starter):
    for label in filter(str.isalnum, load(starter).labels):
        written = sheets.written(load(starter), label)
        opening = stepped(np.array(written.strokes[0], float), written.marks.unit / 10)[:10]
        assert np.hypot(*(opening - written.marks.arrows[0].shaft[0]).T).min() < 0.3 * written.marks.unit, label
