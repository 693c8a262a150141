import numpy as np
import pytest

from inkcoach import Policy
from inkcoach.formation.expectations import expectations
from inkcoach.ink.samples import BOX_LINES
from inkcoach.model import from_blobs
from tests.support.faults import mapped, open_o, tee, tidy
from tests.support.letters import starter


@pytest.fixture
def model():
    return starter("print-french").copy()


def graded(model, label, strokes):
    return model.grade(label, strokes, Policy("shape-only"), BOX_LINES)


def test_rejecting_open_letters_fails_that_fault_wherever_it_is_and_nothing_else(model):
    for share in (0.06, 0.08, 0.1):
        model.reject("o", open_o(share))
    open_below = [2 * np.array((500, 575)) - stroke for stroke in open_o(0.06)]
    verdict = graded(model, "o", open_below)
    assert (verdict.passed, verdict.notes[0].kind, verdict.notes[0].refused) == (False, "gap", True)
    assert graded(model, "o", open_o(0)).level == "very-good"
    assert graded(model, "o", open_o(0.03)).level == graded(model, "T", tee(280)).level == "good"


def test_one_rejection_is_no_reason_to_fail_a_fault_of_form_everywhere(model):
    model.reject("o", open_o(0.08))
    open_below = [2 * np.array((500, 575)) - stroke for stroke in open_o(0.08)]
    assert [graded(model, "o", ink).passed for ink in (open_o(0.08), open_below, open_o(0))] == [False, True, True]


def test_rejecting_a_floating_letter_leaves_the_same_shape_passing_on_the_line_after_saving(model):
    floating = mapped("e", np.eye(2), (0, -120))
    model.reject("e", floating, BOX_LINES)
    model = from_blobs(model.to_blobs())
    assert (graded(model, "e", floating).passed, graded(model, "e", tidy("e")).level) == (False, "very-good")


def test_accepting_a_fault_widens_that_margin_alone(model):
    for top in (270, 280):
        model.learn("T", tee(top))
    assert graded(model, "T", tee(265)).notes == ()
    assert [graded(model, "T", tee(top)).notes[0].kind for top in (350, 90)] == ["gap", "overshoot"]


def test_her_latest_word_on_a_letter_stands(model):
    model.reject("o", open_o())
    assert not graded(model, "o", open_o()).passed
    model.learn("o", open_o())
    assert graded(model, "o", open_o()).passed


def test_one_slip_does_not_overturn_her_usual_decision():
    thrice, once = [("gap", 2.0)] * 3, [("gap", 2.0)]
    assert expectations(thrice, once).limits == {}
    assert expectations(once, thrice).limits["gap"] < 2


def test_the_limit_lies_between_what_she_accepts_and_what_she_rejects():
    scales, limits = expectations([("gap", 2.0)] * 3, [("gap", 2.4)] * 2)
    assert 2.0 < scales["gap"] <= limits["gap"] < 2.4
