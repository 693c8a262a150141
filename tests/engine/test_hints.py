"""A hint never points at the wrong thing."""

import numpy as np
import pytest

from inkcoach import Policy, starters
from inkcoach.ink.paths import travelled
from tests.support.letters import line, ring, starter, written

SHAPE_ONLY = Policy("shape-only")
WITHIN_OTHERS = {"print", "print-lower", "print-upper", "digits"}


def with_parts_absent(form):
    """The ink and the absent parts, with each part left out, and stopped after each part."""
    needed = [number for number, part in enumerate(form.parts) if not part.optional]
    for kept in {(*needed[:k], *rest) for k in range(len(needed)) for rest in ((), needed[k + 1 :])} - {()}:
        yield [form.parts[number].points for number in kept], set(needed) - set(kept)


def apart(points, others):
    """How far the furthest point lies from the others."""
    return np.hypot(*(np.array(points)[:, None] - np.vstack(others)).T).min(axis=0).max()


def is_true(verdict, form, ink, absent):
    size, hint = np.ptp(np.vstack(form.strokes)[:, :2], axis=0).max(), verdict.hint
    if verdict.shape >= 0.5:  # what is left is another accepted form, or lacks only a connector or a retrace
        return hint is None or hint.kind in ("shape", "size")
    if np.ptp(np.vstack(ink), axis=0).max() < 0.3 * size:  # a dot or an accent alone gives no scale
        return hint.part is None or hint.part in absent
    named = hint.kind in ("missing", "shape") and verdict.form == 0 and hint.part in absent
    return named and apart(hint.path, [form.parts[hint.part].points]) < 0.15 * size


@pytest.mark.parametrize("name", sorted(set(starters.names()) - WITHIN_OTHERS))
def test_with_any_part_absent_the_hint_names_an_absent_part_where_it_belongs(name):
    model, untrue, passed, cases = starter(name), [], 0, 0
    for label in set(model.labels) - {'"', "„", "rain"}:  # whose parts are all one shape
        form = model.forms(label)[0]
        for ink, absent in with_parts_absent(form):
            verdict = model.grade(label, ink, SHAPE_ONLY, form.lines)
            passed, cases = passed + (verdict.shape >= 0.5), cases + 1
            if not is_true(verdict, form, ink, absent):
                untrue.append((label, absent, verdict.hint.kind, verdict.hint.part))
    assert untrue == []
    assert passed < cases * (0.15 if name.startswith("print") else 0.5)


@pytest.mark.parametrize("label", "BDEFHKPRbkp")
def test_a_stem_alone_is_shown_what_comes_next_at_its_own_size(label):
    stem = line((50, 100), (53, 250), (49, 400))
    hint = starter("print").grade(label, [stem]).hint
    assert (hint.kind, hint.part > 0) == ("missing", True)
    assert 70 < np.array(hint.path)[:, 1].min() <= np.array(hint.path)[:, 1].max() < 430


def test_a_whole_letter_badly_made_lacks_nothing():
    square = [line((300, 0), (0, 0), (0, 300), (300, 300), (300, 0))]
    shaky = [s + 22 * np.sin(travelled(s)[:, None] / 20 + (0, 2)) for s in written("k", strength=0)]
    for label, ink in (("o", square), ("V", [ring(9, -0.5)[0] * (1, 2)]), ("k", shaky)):
        hint = starter("print").grade(label, ink, Policy(leniency=-1)).hint
        assert hint.kind != "missing", label


def test_a_scribble_is_shown_the_whole_letter():
    for seed in range(10):
        angles = np.random.default_rng(seed).normal(0, 0.6, 200).cumsum()
        scribble = [np.column_stack((np.cos(angles), np.sin(angles))).cumsum(axis=0)]
        for label in "iéE":
            hint = starter("print-french").grade(label, scribble).hint
            assert (hint.kind, hint.part, hint.path) == ("shape", None, None)
