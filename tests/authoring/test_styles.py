"""An alphabet as a whole: choosing its forms, and taking letters that it lacks."""

import numpy as np
import pytest

import inkcoach
from inkcoach import starters
from inkcoach.ink.samples import BOX, BOX_LINES, Sample
from inkcoach_authoring.studio import alphabets, drawings, forms, offers, specimens
from inkcoach_school import lessons
from inkcoach_school.errors import Refusal
from inkcoach_school.tables.letters import Alphabet


@pytest.fixture
def db(room):
    with room.records() as db:
        yield db


def copy(db, starter, keep=lambda label: True):
    drawn = [sample for sample in starters.samples(starter) if keep(sample.label)]
    return alphabets.add(db, Alphabet(name="Ours", starter=starter, joined=starters.about(starter).joined), drawn)


def drawn(db, alphabet, *labels):
    return [drawings.as_drawing(row) for row in drawings.rows(db, alphabet.id, labels or None)]


def undo(db, alphabet):
    drawings.undo(db, alphabet, drawings.last_edit(db, alphabet.id).id)


def test_chosen_forms_are_taught_with_their_accented_kin_and_undone_at_once(db):
    alphabet = copy(db, "cursive-french", lambda label: label in "aàâkzi")
    before, old = drawn(db, alphabet), {label: drawn(db, alphabet, label) for label in "aàz"}
    choices = forms.choices(drawings.rows(db, alphabet.id))
    assert list(choices) == ["a", "z"]
    forms.choose(db, alphabet, {own[1].id for own in choices.values()})
    assert {label: drawn(db, alphabet, label)[::-1] for label in old} == old
    assert lessons.labels_of(db, alphabet.id) == list(dict.fromkeys(each.label for each in before))
    undo(db, alphabet)
    assert drawn(db, alphabet) == before


def test_choosing_what_is_taught_changes_nothing_and_a_stale_page_is_refused(db):
    alphabet = copy(db, "print", lambda label: label in "kt")
    choices = forms.choices(drawings.rows(db, alphabet.id))
    forms.choose(db, alphabet, {own[0].id for own in choices.values()})
    assert drawings.last_edit(db, alphabet.id) is None
    drawings.remove(db, alphabet, "k")
    with pytest.raises(Refusal, match="has changed"):
        forms.choose(db, alphabet, {choices["k"][1].id, choices["t"][1].id})


def test_an_older_copy_takes_the_new_signs_and_keeps_what_she_drew(db):
    alphabet = copy(db, "print-french", lambda label: label in "ab'-")
    hers = Sample("-", [[[400, 560], [600, 560]]], BOX_LINES)
    drawings.add(db, alphabet, [hers], replace=True)
    signs = offers.new_signs(alphabet, lessons.labels_of(db, alphabet.id))
    assert set("0123456789.,?!«»") < set(signs)
    assert offers.accept(db, alphabet, [*signs, "-"]) == signs
    assert drawn(db, alphabet, "-") == [hers]
    assert drawn(db, alphabet, "7") == [each for each in starters.samples("print-french") if each.label == "7"]
    assert offers.accept(db, alphabet, signs) == offers.new_signs(alphabet, lessons.labels_of(db, alphabet.id)) == []
    undo(db, alphabet)
    assert lessons.labels_of(db, alphabet.id) == ["a", "b", "'", "-"]


def test_an_accent_goes_on_her_own_letter_wherever_she_drew_it(db):
    alphabet = alphabets.create(db, None, "Mine")
    stem = [[300, y, y, 0.5] for y in range(450, 701, 25)]
    drawings.add(db, alphabet, [Sample("i", [stem, [[305, 350, 900, 0.5]]], BOX_LINES)])
    ((_, (body, accent), _, *_),) = offers.of(db, alphabet, ["î"])["î"]
    assert body == [point[:2] for point in stem]
    assert np.mean(accent, axis=0)[0] == pytest.approx(305, abs=3)


@pytest.mark.parametrize("starter", ["print-lower", "cursive-lower", "cursive-english"])
def test_what_is_offered_for_names_lies_in_the_box_on_her_lines_and_passes(db, starter):
    alphabet = copy(db, starter, lambda label: label in "aeos")
    offered = offers.of(db, alphabet, "ÉÇŁŠØñšåßệ7.ж")
    assert "".join(offered) == "ÉÇŁŠØñšåßệ7."
    samples = [form for own in offered.values() for form in own]
    model = inkcoach.train(drawn(db, alphabet) + samples, joined=alphabet.joined)
    for label, strokes, lines, *_ in samples:
        assert lines == starters.about(starter).lines
        assert 0 < np.vstack(strokes).min() < np.vstack(strokes).max() < BOX
        assert model.grade(label, strokes, lines=lines).passed, label
    *body, accent = offered["É"][0].strokes
    assert np.vstack(accent)[:, 1].max() < np.vstack(body)[:, 1].min() - 24


def test_a_cursive_of_small_letters_is_offered_cursive_capitals(db):
    alphabet = copy(db, "cursive-lower", lambda label: label == "a")
    (capital,) = offers.by_group(db, alphabet)["capitals"]["E"]
    assert len(capital.strokes) == 1
    assert np.ptp(capital.strokes[0], axis=0)[1] == pytest.approx(capital.lines.base - capital.lines.top, abs=3)


def test_a_sample_keeps_the_words_that_the_letters_can_write():
    capitals = [each for each in starters.samples("print-upper") if each.label in "OX"]
    assert len(specimens.written(capitals, "an ox", joined=False).strokes) == 3
    assert specimens.written(capitals, "a cow", joined=False) is None
    for name in starters.styles():
        assert set(starters.files.read(name).sample) <= {" ", *(each.label for each in starters.samples(name))}
