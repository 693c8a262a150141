import numpy as np
import pytest

from inkcoach.features.arcs import Arc
from inkcoach.features.codes import CODES, memberships, part_name, perceptual_codes


def ring(turns):
    sweep = np.linspace(0, 2 * np.pi * turns, 60)
    return np.column_stack((np.cos(sweep), np.sin(sweep)))


def test_an_arc_belongs_to_one_code_or_shares_two_neighbours():
    assert memberships(np.radians([0, -45, 90, 45])) == pytest.approx(np.eye(4))
    assert memberships(np.radians(-67.5)) == pytest.approx([0, 0.5, 0.5, 0])
    angles = np.linspace(-np.pi, np.pi, 101)
    assert memberships(angles).sum(axis=1) == pytest.approx(1)
    assert memberships(angles + np.pi) == pytest.approx(memberships(angles))


def test_untimed_ink_has_codes():
    _, codes = perceptual_codes([[[0, 0], [100, 0], [0, 100], [100, 100]], [[50, -20]]])
    assert [CODES[row.argmax()] for row in codes] == ["valley", "left-oblique", "valley"]
    assert perceptual_codes([[[1, 1]]])[1].shape == (0, 4)


@pytest.mark.parametrize("arc", [Arc(3, 4, 10, 5, 0.7), Arc(0, 0, 2, -3, -2.0)])
def test_an_arc_is_recovered_from_its_points(arc):
    assert Arc.through(arc.points(200)) == pytest.approx(arc, abs=1e-3)


@pytest.mark.parametrize(
    ("points", "name"),
    [
        ([[0, 0], [3, 50], [4, 100]], "standing-line"),
        ([[0, 0], [0, 100], [1, 10]], "standing-line"),
        ([[0, 0], [100, 5]], "lying-line"),
        ([[35, 0], [0, 100]], "rising-line"),
        ([[0, 0], [35, 100]], "falling-line"),
        (ring(0.3), "curve"),
        (ring(0.75), "curve"),
        (ring(1), "loop"),
        ([[0, 100], [50, 50], [55, 10], [40, 0], [28, 15], [30, 60], [70, 100]], "loop"),
        ([[5, 5]], "dot"),
    ],
)
def test_a_part_has_one_name_whichever_way_it_is_drawn(points, name):
    assert part_name(points) == part_name(points[::-1]) == name


def test_a_small_ring_is_a_dot_in_a_large_letter():
    assert part_name(ring(1), size=40) == "dot"
