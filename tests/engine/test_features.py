import numpy as np
import pytest

from inkcoach.ink.distort import distort, rotate, slant
from inkcoach.ink.paths import spaced
from inkcoach.ink.strokes import as_strokes
from inkcoach.papers.features.hbf49 import hbf49, visual_features
from inkcoach.papers.features.histograms import direction_histogram, orientation_histogram
from inkcoach.papers.features.scaled_ink import ScaledInk

L = as_strokes([[[0, 0], [0, 100], [100, 100]]])
F = as_strokes([[[0, 0], [3, 100]], [[0, 0], [60, 4]], [[0, 45], [25, 52], [50, 47]]])


def test_hbf49_measures_an_l():
    f = dict(enumerate(hbf49(ScaledInk.of(L)), 1))
    assert len(f) == 49
    assert [f[1], f[2], f[3], f[4]] == pytest.approx([0, 0, 1, 1])
    assert [f[8], f[11], f[12], f[13], f[14]] == pytest.approx([0.5**0.5, -0.5, 0.5, 0.5, 1])
    assert [f[15], f[16], f[17], f[20], f[21]] == pytest.approx([np.pi / 4, 256, 1, np.pi / 2, 1])
    assert [f[24], f[25], f[26], f[27]] == pytest.approx([0.5, 0, 0.5, 0])
    assert f[34] == 0 < f[32] < f[38]
    assert [f[48], f[49]] == pytest.approx([0.5, 8])


def test_hu_moments_match_their_textbook_form():
    trace = ScaledInk.of(F)
    x, y = (trace.points - trace.points.mean(axis=0)).T
    e = {(p, q): (x**p * y**q).sum() / len(x) ** (1 + (p + q) / 2) for p in range(4) for q in range(4)}
    a, b, r, t = e[3, 0] + e[1, 2], e[2, 1] + e[0, 3], e[3, 0] - 3 * e[1, 2], 3 * e[2, 1] - e[0, 3]
    assert hbf49(trace)[40:47] == pytest.approx(
        [
            e[2, 0] + e[0, 2],
            (e[2, 0] - e[0, 2]) ** 2 + 4 * e[1, 1] ** 2,
            r**2 + t**2,
            a**2 + b**2,
            r * a * (a**2 - 3 * b**2) + t * b * (3 * a**2 - b**2),
            (e[2, 0] - e[0, 2]) * (a**2 - b**2) + 4 * e[1, 1] * a * b,
            t * a * (a**2 - 3 * b**2) - r * b * (3 * a**2 - b**2),
        ]
    )


@pytest.mark.parametrize("features", [visual_features, orientation_histogram])
def test_shape_features_ignore_ductus_unit_and_position(features):
    backwards = [stroke[::-1] * 7 + 300 for stroke in F[::-1]]
    assert features(ScaledInk.of(backwards)) == pytest.approx(features(ScaledInk.of(F)))


def test_the_direction_histogram_says_where_ink_runs_which_way():
    forwards = direction_histogram(ScaledInk.of(L)).reshape(4, 3, 4)
    backwards = direction_histogram(ScaledInk.of([L[0][::-1]])).reshape(4, 3, 4)
    assert forwards.sum(axis=(0, 1)) == pytest.approx([0.5, 0.5, 0, 0])
    assert forwards[:2, :, 0].sum() == forwards[:, 2, 1].sum() == 0
    assert backwards == pytest.approx(np.roll(forwards, 2, axis=2))


@pytest.mark.parametrize("ink", [[[[1, 1]]], [[[1, 1], [1, 1]]], [[[0, 0]], [[5, 5]]], [[[0, -1e308], [0, 1e308]]]])
def test_dots_and_bare_lines_have_finite_features(ink):
    for features in (hbf49, orientation_histogram, direction_histogram):
        assert np.isfinite(features(ScaledInk.of(as_strokes(ink)))).all()


def test_a_seed_fixes_a_variant_and_strength_widens_it():
    timed = [np.column_stack((spaced(L[0], 30), np.arange(30)))]
    mild, again, wild = (distort(timed, np.random.default_rng(3), strength)[0] for strength in (1, 1, 4))
    assert (mild == again).all()
    assert (mild[:, 2] == np.arange(30)).all()
    assert 0 < np.abs(mild - timed[0]).mean() < np.abs(wild - timed[0]).mean() / 2


def test_rotation_is_clockwise_and_slant_leans_right():
    stem = as_strokes([[[0, -1], [0, 1]]])
    assert rotate(stem, np.pi / 2)[0] == pytest.approx(np.array([[1, 0], [-1, 0]]))
    assert slant(stem, 0.5)[0] == pytest.approx(np.array([[0.5, -1], [-0.5, 1]]))
