import pytest

import inkcoach
from inkcoach import starters
from inkcoach.model import from_blobs
from inkcoach.reading import compose


@pytest.mark.parametrize("joined", [True, False, None])
def test_a_cursive_t_with_its_bar_first_gets_one_verdict_alone_and_in_a_word(joined):
    model = inkcoach.train(starters.samples("cursive-lower"), joined=joined)
    body, bar = model.forms("t")[0].strokes
    *word, late_bar = compose(model, "cat").strokes
    alone, within = model.grade("t", [bar, body]), model.grade_word("cat", [late_bar, *word]).letters[2]
    assert (alone.passed, alone.order) == (within.passed, within.order) == (joined is not False,) * 2
    assert (model.follow("t", [bar, body]).hint is None) == (joined is not False)


@pytest.mark.parametrize("method", ["inkcoach", "bouillon2015"])
@pytest.mark.parametrize("joined", [True, False])
def test_what_the_teacher_said_is_saved(method, joined):
    model = inkcoach.train(starters.samples("cursive-lower")[:1], method, joined)
    assert from_blobs(model.to_blobs()).joined is joined


def test_words_are_set_as_the_teacher_says_whatever_the_letters_look_like():
    model = inkcoach.load("cursive-lower")
    assert len(compose(model, "lune").strokes) == 1
    model.joined = False
    assert len(compose(model, "lune").strokes) == 4


@pytest.mark.parametrize("name", ["cursive-lower", "print-lower", "print-upper", "digits", "shapes"])
def test_a_model_that_is_not_told_goes_by_its_drawings(name):
    assert inkcoach.train(starters.samples(name)).joined == starters.about(name).joined
