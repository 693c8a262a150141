import numpy as np
import pytest

from inkcoach.papers.learning.confidence import LogCauchy, fused_confidence, relative_confidence
from inkcoach.papers.learning.evolve import Evolve
from inkcoach.papers.learning.prototype import Prototype


def clouds(count, seed=0):
    rng = np.random.default_rng(seed)
    return [rng.normal(size=(count, 5)) + 5 * centre for centre in np.eye(5)[:3]]


def test_a_prototype_learnt_one_by_one_is_the_batch_gaussian():
    rng = np.random.default_rng(1)
    samples = rng.normal(size=(2000, 6)) @ rng.normal(size=(6, 6)) + 3
    prototype = Prototype.fit(samples[:1], 0.5 * np.eye(6), prior_weight=4)
    for sample in samples[1:]:
        prototype.learn(sample)
    covariance = (4 * 0.5 * np.eye(6) + 2000 * np.cov(samples.T, bias=True)) / 2004
    assert prototype.mean == pytest.approx(samples.mean(axis=0))
    assert prototype.precision == pytest.approx(np.linalg.inv(covariance))
    assert prototype.precision == pytest.approx(Prototype.fit(samples, 0.5 * np.eye(6), 4).precision)
    error = samples[7] - samples.mean(axis=0)
    assert prototype.distance(samples[7]) == pytest.approx(np.sqrt(error @ np.linalg.solve(covariance, error)))


def test_conclusions_learnt_one_by_one_are_the_weighted_ridge_solution():
    first, later = clouds(10), clouds(40, seed=1)
    evolve = Evolve.fit(first, np.eye(5), ridge=0.1)
    samples, numbers = list(np.concatenate(first)), [0] * 10 + [1] * 10 + [2] * 10
    weights = list(evolve.activations(np.array(samples)))
    for row in range(40):
        for number in range(3):
            evolve.learn(later[number][row], number)
            samples.append(later[number][row])
            numbers.append(number)
            weights.append(evolve.activations(later[number][row]))
    inputs, targets = np.column_stack((np.ones(150), samples)), np.eye(3)[numbers]
    for rule, weight in enumerate(np.transpose(weights)):
        batch = np.linalg.solve(inputs.T * weight @ inputs + 0.1 * np.eye(6), inputs.T * weight @ targets)
        assert evolve.conclusions[rule] == pytest.approx(batch, abs=1e-9)


def test_evolve_takes_new_classes_while_it_runs_and_after_storage():
    evolve = Evolve.empty(np.eye(5))
    for number, cloud in enumerate(clouds(30)):
        for sample in cloud:
            evolve.learn(sample, number)
        evolve = Evolve.from_arrays(evolve.to_arrays())
    for number, cloud in enumerate(clouds(100, seed=2)):
        assert (evolve.scores(cloud).argmax(axis=1) == number).mean() > 0.95


def test_confidence_is_a_half_between_good_and_bad_distances():
    absolute = LogCauchy.fit(np.array([1.0, 1.5, 2.0]), np.array([8.0, 9.0]))
    assert absolute.confidence(4.0) == pytest.approx(0.5)
    assert 1 > absolute.confidence(0.0) > absolute.confidence(2.0) > 0.5 > absolute.confidence(8.0) > 0


def test_the_threshold_spares_good_samples_as_importance_rises():
    rng = np.random.default_rng(0)
    good, bad = rng.lognormal(0, 0.5, 500), rng.lognormal(1, 0.5, 500)
    failed = [(np.log(good) > LogCauchy.fit(good, bad, importance).mu).mean() for importance in (0.1, 0.5, 0.9)]
    assert failed[0] > failed[1] > 0.05 > failed[2]


def test_confusion_with_another_class_lowers_the_confidence():
    scores = np.array([0.8, 0.2, -0.1])
    assert [relative_confidence(scores, number) for number in range(3)] == pytest.approx([1, 0.25, 0])
    assert relative_confidence(np.array([-0.2, -0.1]), 0) == 0
    assert fused_confidence(LogCauchy(0.0, 1.0), 1.0, scores, 1) == pytest.approx(0.125)
