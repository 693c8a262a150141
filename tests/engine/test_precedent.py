import numpy as np
import pytest

from inkcoach.ink.distort import distort
from tests.support.letters import starter, written

HANDS = range(100, 120)


@pytest.fixture
def model():
    return starter("print-lower").copy()


def passing(model, label, inks):
    return sum(model.grade(label, ink).shape >= 0.5 for ink in inks)


def in_other_hands(strokes, seeds=HANDS):
    return [distort(strokes, np.random.default_rng(seed), 1.5) for seed in seeds]


def mirrored(label):
    return [stroke[:, :2] * (-1, 1) for stroke in written(label)]


@pytest.mark.parametrize(("label", "slip"), [("s", mirrored("s")), ("h", mirrored("h")), ("d", written("a"))])
def test_one_wrong_acceptance_passes_that_ink_and_few_others(model, label, slip):
    for letter in "ahsd":
        for ink in in_other_hands(written(letter), range(4)):
            model.learn(letter, ink)
    [accepted] = in_other_hands(slip, [50])
    model.learn(label, accepted)
    assert passing(model, label, [accepted]) == 1
    assert passing(model, label, in_other_hands(slip)) <= 3


def test_one_wrong_rejection_fails_that_ink_and_few_others(model):
    slip, *good = in_other_hands(written("e"), range(5))
    for ink in good:
        model.learn("e", ink)
    model.reject("e", slip)
    assert passing(model, "e", [slip]) == 0
    assert passing(model, "e", in_other_hands(written("e"))) >= 18


def test_a_few_examples_of_a_form_quite_unlike_hers_pass_it_from_other_hands(model):
    assert passing(model, "r", in_other_hands(written("R"))) == 0
    for ink in in_other_hands(written("R"), range(3)):
        model.learn("r", ink)
    assert passing(model, "r", in_other_hands(written("R"))) >= 17


def test_her_own_drawing_passes_whatever_she_has_rejected_or_given_to_a_neighbour(model):
    drawing = model.forms("u")[0].strokes
    for seed in range(20):
        model.reject("u", written("u", seed, 0.4))
        model.learn("v", written("u", seed + 20, 0.4))
    assert passing(model, "u", [drawing]) == 1


def test_learning_takes_no_star_from_a_neat_letter(model):
    neat = [written(label, 0, 0.2) for label in "aeo"]
    for label in "aeo":
        for ink in in_other_hands(written(label)):
            model.learn(label, ink)
    assert [model.grade(label, ink).level for label, ink in zip("aeo", neat, strict=True)] == ["very-good"] * 3
