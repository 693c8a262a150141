"""Patterns are judged gently, on path and direction."""

import numpy as np
import pytest

from inkcoach import Policy, starters
from inkcoach_school.progression import patterns
from tests.support.workbook import backwards

MODELS = {sample.label: sample.strokes for sample in starters.samples("patterns")}
each_pattern = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def shaky(model, seed):
    """Up to 40 units off the path, with a tremor, and lifted every so often."""
    chance, strokes = np.random.default_rng(seed), []
    for stroke in model:
        drift = 28 * np.sin(np.arange(len(stroke))[:, None] / 7 + chance.uniform(0, 7, 2))
        points = (np.array(stroke) + drift + chance.normal(0, 3, drift.shape)).tolist()
        strokes += [points[start : start + 27] for start in range(0, len(points), 30)]
    return strokes


@each_pattern
def test_a_shaky_hand_passes_in_any_order_and_a_steady_one_gets_the_star(model):
    assert patterns.grade(model, model, Policy()).level == "very-good"
    assert all(patterns.grade(model, shaky(model, seed)[::-1], Policy()).passed for seed in range(10))


@each_pattern
def test_the_wrong_way_gets_an_arrow_unless_direction_does_not_count(model):
    ink = backwards(shaky(model, 0))
    verdict = patterns.grade(model, ink, Policy())
    assert (verdict.level, verdict.hint.kind, verdict.hint.path) == ("average", "direction", model[0])
    assert patterns.grade(model, ink, Policy(strategy="shape-only")).passed


@each_pattern
def test_half_a_path_waits_and_neither_a_scribble_nor_another_pattern_passes(model):
    half = [stroke[: len(stroke) // 2] for stroke in model]
    assert (patterns.follow(model, half).complete, patterns.follow(model, model).complete) == (False, True)
    assert patterns.grade(model, half, Policy()).hint.kind == "missing"
    scribbles = [[np.random.default_rng(turns).uniform(100, 900, (turns, 2)).tolist()] for turns in (1, 6, 40, 9000)]
    others = [other for other in MODELS.values() if other is not model]
    assert not any(patterns.grade(model, ink, Policy()).passed for ink in scribbles + others)


def test_a_left_hander_may_pull_the_fences_rail_towards_her_hand():
    *posts, rail = model = MODELS["fence"]
    passes = [patterns.grade(model, [*posts, rail[::-1]], Policy(hand=hand)).passed for hand in ("left", "right")]
    assert passes == [True, False]
