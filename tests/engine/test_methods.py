"""One contract, which every method keeps."""

from functools import cache

import numpy as np
import pytest

import inkcoach
from inkcoach import InkError, LabelError, Policy
from inkcoach.ink.distort import distort
from inkcoach.ink.paths import spaced
from inkcoach.model import METHODS, from_blobs

pytestmark = pytest.mark.parametrize("method", METHODS)

SWEEP = np.linspace(0, 2 * np.pi, 40)
LETTERS = {
    "T": [[[40, 0], [40, 100]], [[0, 0], [80, 0]]],
    "L": [[[0, 0], [0, 100], [60, 100]]],
    "O": [np.column_stack((-40 * np.sin(SWEEP), -50 * np.cos(SWEEP)))],
    "H": [[[0, 0], [0, 100]], [[70, 0], [70, 100]], [[0, 50], [70, 50]]],
    "É": [[[0, 0], [0, 100]], [[0, 0], [60, 0]], [[0, 50], [50, 50]], [[0, 100], [60, 100]], [[45, -40], [20, -15]]],
}
Z = [[[0, 0], [80, 0], [0, 100], [80, 100]]]
WIDE_L = [[[0, 0], [-8, 55], [20, 70], [100, 60]]]


def written(ink, seed=1, strength=0.5):
    return distort([spaced(np.array(stroke, float), 40) for stroke in ink], np.random.default_rng(seed), strength)


@cache
def trained(method):
    return inkcoach.train(LETTERS.items(), method=method)


@pytest.fixture
def model(method):
    return trained(method).copy()


@pytest.mark.parametrize("label", LETTERS)
def test_another_hand_passes_and_is_read(model, label):
    verdict = model.grade(label, written(LETTERS[label]))
    assert (verdict.passed, verdict.order, verdict.direction, verdict.hint) == (True, True, True, None)
    assert model.read(written(LETTERS[label])) == label


def test_another_letter_fails_and_is_named(model):
    verdict = model.grade("T", written(LETTERS["O"]))
    assert verdict.shape < 0.5
    assert (verdict.hint.kind, verdict.hint.other) == ("other-letter", "O")


def test_a_wrong_order_fails_unless_the_teacher_frees_it(model):
    swapped = written(LETTERS["T"])[::-1]
    verdict = model.grade("T", swapped)
    assert (verdict.shape >= 0.5, verdict.order, verdict.direction, verdict.passed) == (True, False, True, False)
    assert model.grade("T", swapped, Policy("free-order")).passed


def test_a_wrong_direction_fails_unless_the_teacher_frees_it(model):
    upwards = [stroke[::-1] for stroke in written(LETTERS["H"])]
    verdict = model.grade("H", upwards)
    assert (verdict.shape >= 0.5, verdict.direction, verdict.passed) == (True, False, False)
    assert model.grade("H", upwards, Policy("shape-only")).passed


def test_unit_and_position_change_no_verdict(model):
    ink = written(LETTERS["H"])
    moved = model.grade("H", [stroke / 300 + 7 for stroke in ink])
    assert moved.shape == pytest.approx(model.grade("H", ink).shape, abs=1e-3)


def test_leniency_moves_the_shape(model):
    exacting, forgiving = (model.grade("L", WIDE_L, Policy(leniency=leniency)).shape for leniency in (-1, 1))
    assert exacting < forgiving


def test_learning_widens_the_shape_but_not_the_ductus_nor_the_model_copied(model, method):
    before = model.grade("L", written(WIDE_L, 99)).shape
    for seed in range(30):
        model.learn("L", [written(WIDE_L, seed)[0][::-1]])
    assert model.grade("L", written(WIDE_L, 99)).shape > max(before, 0.5)
    verdict = model.grade("L", [written(LETTERS["L"])[0][::-1]])
    assert not (verdict.order and verdict.direction)
    assert trained(method).grade("L", written(WIDE_L, 99)).shape == before


def test_learning_an_unknown_label_adds_a_letter(model):
    model.learn("Z", Z)
    assert model.grade("Z", written(Z)).passed
    assert [model.read(written(ink)) for ink in (*LETTERS.values(), Z)] == [*LETTERS, "Z"]


def test_an_empty_model_reads_nothing_until_it_is_taught(method):
    model = from_blobs(inkcoach.train([], method=method).to_blobs())
    with pytest.raises(LabelError):
        model.read(Z)
    model.learn("Z", Z)
    assert model.grade("Z", written(Z)).passed
    assert not model.grade("Z", [[[0, 0], [90, 0]]]).passed


def test_a_rejected_drawing_fails_and_the_teachers_still_passes(model):
    sloppy = written(LETTERS["H"], 3, 1.5)
    assert model.grade("H", sloppy).passed
    model.reject("H", sloppy)
    assert model.grade("H", sloppy).shape < 0.5
    assert model.grade("H", LETTERS["H"]).passed


def test_a_saved_model_answers_and_goes_on_learning_alike(model, method, tmp_path):
    model.learn("L", WIDE_L)
    model.reject("H", written(LETTERS["H"], 3, 1.5))
    model.save(tmp_path / "model")
    models = [model, inkcoach.load(tmp_path / "model"), from_blobs(dict(sorted(model.to_blobs().items())))]
    for each in models:
        each.learn("T", written(LETTERS["T"], 5))
    assert {each.method for each in models} == {method}
    for label, ink in LETTERS.items():
        shapes = [each.grade(label, written(ink, 7, 2)).shape for each in models]
        assert shapes == pytest.approx([shapes[0]] * 3, abs=1e-5)


def test_labels_are_normalised_and_bad_input_is_named(model):
    assert model.grade("E\u0301", LETTERS["É"]).passed
    with pytest.raises(LabelError, match="'Q'"):
        model.grade("Q", Z)
    with pytest.raises(InkError, match="empty"):
        model.learn("T", [])
    with pytest.raises(InkError, match="finite"):
        model.read([[[0, float("nan")]]])


@pytest.mark.parametrize("ink", [[[[5, 5]]], [[[0, 0]], [[9, 9]]], [np.random.default_rng(0).random((3000, 2))]])
def test_taps_and_scribbles_fail_and_can_even_be_taught(model, ink):
    assert not model.grade("H", ink).passed
    model.learn(".", ink)
    assert 0 <= model.grade(".", ink).shape <= 1
