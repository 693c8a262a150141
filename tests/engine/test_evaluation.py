import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from inkcoach.evaluation.cases import Case
from inkcoach.evaluation.measures import Answer, area, rates, roc


def answer(truth, confidence, weak=False):
    return Answer(Case(label="l", strokes=[[[0, 0], [0, 9]]], weak=weak), "shape", truth, confidence, "")


def test_a_miss_on_a_weak_label_costs_less_than_on_a_strong_one():
    found = [answer(True, 0.4), answer(True, 0.5), answer(True, 0.4, weak=True), answer(False, 0.7, weak=True)]
    assert {measure: (round(rate, 3), cases) for measure, (rate, cases) in rates(found).items()} == {
        "shape passed": (0.333, 3),
        "shape caught": (0, 1),
        "shape TPS, strong": (0.5, 2),
        "shape TPS, weak": (0.8, 1),
        "shape TNS, weak": (0.6, 1),
    }


def test_the_area_under_the_curve_agrees_with_scikit_learn_despite_ties():
    rng = np.random.default_rng(0)
    truths = rng.random(200) < 0.4
    scores = (rng.random(200) * 0.7 + truths * 0.3).round(1)
    assert area(roc(list(map(answer, truths, scores)))) == pytest.approx(roc_auc_score(truths, scores))


def test_there_is_no_curve_without_a_wrong_case():
    assert roc([answer(True, 0.9)]) is None
