import numpy as np
import pytest

import inkcoach
from inkcoach import starters
from inkcoach.model import from_blobs
from inkcoach.reading import compose
from inkcoach_school.progression.copybook import Copybook
from tests.support.letters import line, ring, starter, written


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


@pytest.mark.parametrize("joined", [True, None])
@pytest.mark.parametrize("lead_in", [[], [(290, 520)], [(0, 760), (200, 690)]])
@pytest.mark.parametrize("exit", [[(720, 700)], [(740, 700), (830, 620)], [(740, 700), (1100, 660)]])
def test_a_lead_in_or_exit_may_be_long_short_or_absent_in_a_teachers_own_alphabet(joined, lead_in, exit):
    model = inkcoach.train([(c, written(c, 1, 0.4, "cursive-lower")) for c in "acdelnou"], joined=joined)
    oval = ring(1.5)[0]
    over_the_top = [line(*lead_in, oval[18]), oval[17::-1]] if lead_in else []
    a = np.vstack((*over_the_top, oval, line((700, 310), (700, 650), *exit)))
    assert model.grade("a", [a]).passed
    assert not model.grade("d", [a]).passed


@pytest.mark.parametrize("name", ["cursive-lower", "cursive-english"])
@pytest.mark.parametrize("label", "BLP")
def test_a_block_capital_is_not_a_joined_small_letter(name, label):
    assert starter(name).grade(label.lower(), written(label, strength=0.3)).shape < 0.5


def test_a_letter_with_a_lead_in_is_not_print():
    model = starter("print-lower")
    verdicts = {c: model.grade(c, written(c, 0, 0.3, "cursive-lower")) for c in "abcdghklmnopqtuw"}
    assert [label for label, verdict in verdicts.items() if verdict.shape >= 0.5] == []
    assert verdicts["a"].hint.kind == "extra"
    assert verdicts["a"].hint.path[0] == pytest.approx(written("a", 0, 0.3, "cursive-lower")[0][0])


@pytest.mark.parametrize(("name", "word"), [("cursive-french", "forêt"), ("cursive-lower", "wrap")])
def test_an_r_that_is_cut_from_a_word_keeps_its_shoulder_and_its_star(name, word):
    model = starter(name)
    shown = Copybook(1, 1, model).word(word)
    assert {each.level for each in model.grade_word(word, shown.strokes, lines=shown.lines).letters} == {"very-good"}
