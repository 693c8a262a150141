"""An unfinished letter, stroke by stroke."""

import pytest

from inkcoach import Policy
from tests.support.letters import ring, starter, written


@pytest.mark.parametrize("name", ["print-french", "digits"])
def test_a_good_letter_raises_no_alarm_and_is_complete_only_at_the_end(name):
    model, wrong = starter(name), []
    for label in model.labels:
        strokes = written(label, alphabet=name)
        for count in range(1, len(strokes) + 1):
            following = model.follow(label, strokes[:count])
            if following.hint or following.complete != (count == len(strokes)):
                wrong.append((label, count, following))
    assert wrong == []


@pytest.mark.parametrize("label", "BCMOSWZaegms")
@pytest.mark.parametrize("share", [0.3, 0.5, 0.65])
def test_a_lift_in_the_middle_of_a_stroke_is_no_fault(label, share):
    stroke = written(label)[0]
    following = starter("print").follow(label, [stroke[: int(share * len(stroke))]])
    assert (following.hint, following.complete) == (None, False)


def test_the_parts_done_are_counted():
    assert [starter("print").follow("E", written("E")[:count]).done for count in (1, 3)] == [(0,), (0, 1, 2)]


@pytest.mark.parametrize("label", "BEFHKLPTbt")
def test_a_first_stroke_drawn_upwards_is_answered_at_once(label):
    hint = starter("print").follow(label, [written(label)[0][::-1]]).hint
    assert hint.kind == "direction"


def test_a_wrong_start_and_a_skipped_part_are_answered_at_once():
    model, (stem, top, _, foot) = starter("print"), written("E")
    assert (model.follow("E", [top]).hint.kind, model.follow("E", [top]).hint.part) == ("start", 0)
    assert (model.follow("E", [stem, foot]).hint.kind, model.follow("E", [stem, foot]).hint.part) == ("order", 1)
    assert model.follow("E", [stem, foot], Policy("free-order")).hint is None


def test_a_finished_letter_with_a_fault_is_complete():
    following = starter("print").follow("O", ring(12, 1))
    assert (following.complete, following.hint.kind) == (True, "direction")
