"""What the tablet shows, traced exactly, is right. `benchmarks/answers.py ... traced` tries every ready item."""

import pytest

from tests.support.tracing import ready_items, traced


@pytest.mark.parametrize("starter", ready_items())
def test_the_models_of_the_ready_plans_earn_a_star(starter):
    items = ready_items()[starter]
    awkward = {"ll", "Nous allons à l'école.", "sit", "pour", "hiver"} & set(items)
    assert traced(starter, {*awkward, *sorted(items)[::15]}) == {}
