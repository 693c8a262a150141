"""Shape, order and direction, each apart from the others, and the hint that follows."""

import string

import numpy as np
import pytest

import inkcoach
from inkcoach import Policy, starters
from inkcoach.grading.verdict import LEVELS
from inkcoach.ink.distort import distort, rotate
from inkcoach.ink.paths import travelled
from inkcoach.ink.samples import BOX_LINES
from tests.support.letters import line, ring, starter, written

STEM, TOP, MIDDLE, FOOT = (line(a, b) for a, b in [((0, 0), (0, 500)), *(((0, y), (300, y)) for y in (0, 250, 500))])


@pytest.fixture
def model():
    return starter("print-french")


def criteria(verdict):
    return verdict.shape >= 0.5, verdict.order, verdict.direction


def test_every_letter_passes_in_another_hand(model):
    assert [label for label in model.labels if not model.grade(label, written(label)).passed] == []


@pytest.mark.parametrize("name", ["print-upper", "print-lower", "digits", "shapes"])
def test_no_letter_passes_for_another(name):
    model, samples = starter(name), starters.samples(name)
    pairs = [(sample, label) for sample in samples for label in model.labels if label != sample.label]
    assert [(s.label, label) for s, label in pairs if model.grade(label, s.strokes).shape >= 0.5] == []


@pytest.mark.parametrize(("asked", "drawn"), ["oO", "o0", "ll", "Il", "Oo", "Cc", "Ss"])
def test_a_letter_is_no_worse_for_looking_like_one_of_another_kind(asked, drawn):
    mixed = inkcoach.train([*starters.samples("print"), *starters.samples("digits")])
    assert mixed.grade(asked, written(drawn, alphabet="digits" if drawn.isdigit() else "print")).passed


@pytest.mark.parametrize(("asked", "drawn"), ["ée", "eé", "éè", "êé", "il", "li", "çc", "oQ", "Lh", "z-", "Îi"])
def test_near_misses_fail(model, asked, drawn):
    assert model.grade(asked, written(drawn)).shape < 0.5


def test_one_drawing_of_a_lone_letter_is_enough():
    model = inkcoach.train(
        [
            (
                "Ж",
                [
                    line((0, 0), (200, 250), (0, 500)),
                    line((200, 0), (200, 500)),
                    line((400, 0), (200, 250), (400, 500)),
                ],
            )
        ]
    )
    strokes = [
        line((10, 30), (150, 200), (-20, 420)),
        line((170, 0), (150, 450)),
        line((330, 20), (165, 215), (320, 440)),
    ]
    assert model.grade("Ж", strokes).passed
    assert not model.grade("Ж", strokes[:2]).passed
    assert not model.grade("Ж", ring(12)).passed


def test_a_scribble_and_a_turned_letter_fail(model):
    angles = np.random.default_rng(0).normal(0, 0.6, 200).cumsum()
    scribble = [np.column_stack((np.cos(angles), np.sin(angles))).cumsum(axis=0)]
    assert [label for label in model.labels if model.grade(label, scribble).shape >= 0.5] == []
    assert [label for label in "AEMTR" if model.grade(label, rotate(written(label), np.pi / 2)).shape >= 0.5] == []


def test_shape_ignores_the_ductus(model):
    for label in "ABEGRagk":
        strokes = written(label)
        backwards = model.grade(label, [stroke[::-1] for stroke in strokes[::-1]])
        assert backwards.shape == pytest.approx(model.grade(label, strokes).shape, abs=0.03)
        assert not backwards.direction


@pytest.mark.parametrize(
    ("strokes", "expected", "hint"),
    [
        ([STEM, TOP, MIDDLE, FOOT], (True, True, True), None),
        ([STEM[:30], STEM[32:], TOP, MIDDLE[:12], MIDDLE[12:], FOOT], (True, True, True), None),
        ([STEM, TOP, MIDDLE[::-1], FOOT], (True, True, False), ("direction", 2)),
        ([STEM, TOP, FOOT, MIDDLE], (True, False, True), ("order", 2)),
        ([STEM[::-1], TOP, FOOT, MIDDLE], (True, False, False), ("direction", 0)),
    ],
)
def test_order_and_direction_ignore_each_other_and_pen_lifts(strokes, expected, hint):
    verdict = inkcoach.train([("E", [STEM, TOP, MIDDLE, FOOT])]).grade("E", strokes)
    assert criteria(verdict) == expected
    assert (verdict.hint and (verdict.hint.kind, verdict.hint.part)) == hint


def test_strokes_may_be_joined_or_split_at_a_retrace():
    arch = line((0, 150), (60, 30), (180, 0), (280, 60), (300, 500))
    joined = [np.vstack((STEM, STEM[:18:-1], arch))]
    assert inkcoach.train([("n", joined)]).grade("n", [STEM, arch]).passed
    assert inkcoach.train([("n", [STEM, arch])]).grade("n", joined).passed
    assert not inkcoach.train([("n", joined)]).grade("n", [np.vstack((STEM[::-1], arch))]).direction


def test_a_round_corner_does_not_hide_a_wrong_order():
    model = inkcoach.train([("L", [line((0, 0), (0, 330), (25, 420), (80, 475), (170, 500), (380, 500))])])
    assert criteria(model.grade("L", [FOOT, STEM])) == (True, False, True)


@pytest.mark.parametrize(
    ("start", "turn", "hint"), [(11, -1, None), (2, -1.15, None), (6, -1, "start"), (12, 1, "direction")]
)
def test_a_loop_has_a_start_and_a_direction(start, turn, hint):
    verdict = inkcoach.train([("o", ring(1))]).grade("o", ring(start, turn))
    assert (verdict.hint and verdict.hint.kind) == hint


def test_a_reversed_bar_is_played_on_the_childs_ink_in_the_taught_direction(model):
    hint = model.grade("E", [stroke * 2 + 70 for stroke in (STEM, TOP, MIDDLE[::-1], FOOT)]).hint
    assert np.array(hint.path)[[0, -1]] == pytest.approx(MIDDLE[[0, -1]] * 2 + 70, abs=70)


def test_a_missing_bar_is_shown_where_it_belongs(model):
    hint = model.grade("E", [STEM, TOP, FOOT]).hint
    assert hint.kind == "missing"
    assert np.array(hint.path)[:, 1] == pytest.approx(250, abs=30)


@pytest.mark.parametrize("label", "éïiÈ")
def test_a_missing_mark_is_named_even_for_a_lone_letter(label):
    model = inkcoach.train(sample for sample in starters.samples("print-french") if sample.label == label)
    hint = model.grade(label, written(label)[:-1]).hint
    assert (hint.kind, hint.part) == ("missing", len(model.forms(label)[0].parts) - 1)


def test_extra_ink_and_another_letter_are_named(model):
    assert model.grade("L", [STEM, FOOT, line((330, 60), (120, 300))]).hint.kind == "extra"
    assert model.grade("A", written("S")).hint.kind == "other-letter"
    assert starter("print-upper").grade("A", written("S")).hint.other == "S"


def test_mirror_writing_is_named_but_never_of_a_symmetric_letter(model):
    def hint(label):
        found = model.grade(label, [stroke * (-1, 1) for stroke in written(label)]).hint
        return found and found.kind

    assert [label for label in "BCDEFGJKLNPRSZabcdefghjkpqrsz" if hint(label) != "mirrored"] == []
    assert [label for label in "AHIMOTUVWXovwx" if hint(label) == "mirrored"] == []


def test_shape_falls_through_all_four_levels_as_letters_are_bent(model):
    verdicts = [[model.grade(c, written(c, ord(c), bend)) for c in string.ascii_uppercase] for bend in (0, 1, 2, 4, 8)]
    means = [np.mean([verdict.shape for verdict in row]) for row in verdicts]
    assert (np.diff(means) < -0.05).all()
    assert {verdict.level for row in verdicts for verdict in row if verdict.order and verdict.direction} == set(LEVELS)


@pytest.mark.parametrize(
    ("strategy", "passes"),
    [
        ("strict", [False, False]),
        ("free-order", [True, False]),
        ("free-direction", [False, True]),
        ("shape-only", [True, True]),
    ],
)
def test_a_strategy_chooses_what_is_enforced(model, strategy, passes):
    attempts = [STEM, TOP, FOOT, MIDDLE], [STEM, TOP, MIDDLE[::-1], FOOT]
    verdicts = [model.grade("E", strokes, Policy(strategy)) for strokes in attempts]
    assert [verdict.passed for verdict in verdicts] == [verdict.hint is None for verdict in verdicts] == passes


def test_the_score_is_equation_15_and_a_fault_keeps_the_level_down():
    assert Policy().score(0.8, True, True) == (pytest.approx(0.88), "very-good")
    assert Policy().score(1.0, False, True) == (0.5, "average")
    assert Policy().score(0.6, False, False) == (pytest.approx(0.231), "incorrect")
    assert Policy().score(0.48, True, True)[1] == "average"


def test_leniency_moves_the_shape_alone(model):
    verdicts = [model.grade("R", written("R", 3, 3), Policy(leniency=leniency)) for leniency in (-1, 0, 1)]
    assert verdicts[0].shape < verdicts[1].shape < verdicts[2].shape
    assert len({(verdict.order, verdict.direction) for verdict in verdicts}) == 1


def test_a_left_hander_may_pull_crossbars_but_not_stems(model):
    left = Policy(hand="left")
    assert model.grade("E", [STEM, TOP[::-1], MIDDLE[::-1], FOOT[::-1]], left).passed
    assert not model.grade("E", [STEM[::-1], TOP, MIDDLE, FOOT], left).direction
    assert not model.grade("O", ring(12, 1), left).direction


@pytest.mark.parametrize(("asked", "drawn"), ["cC", "Cc", "pP", "Pp", "sS"])
def test_on_lines_the_wrong_case_fails_for_its_size(model, asked, drawn):
    verdict = model.grade(asked, written(drawn, strength=0.3), Policy("shape-only"), BOX_LINES)
    assert (verdict.passed, verdict.hint.kind) == (False, "size")
    assert model.grade(drawn, written(drawn, strength=0.3), lines=BOX_LINES).hint is None


def test_on_lines_a_near_miss_is_let_be_and_a_letter_on_the_wrong_lines_is_shown_its_place(model):
    def shifted(rise):
        strokes = [(stroke - (0, rise)) / 10 for stroke in written("a", strength=0)]
        return model.grade("a", strokes, lines=np.array(BOX_LINES) / 10)

    assert (shifted(60).level, shifted(60).hint) == ("very-good", None)
    assert (shifted(240).level, shifted(240).hint.kind) == ("average", "size")
    assert np.array(shifted(240).hint.path)[:, 1].max() == pytest.approx(70, abs=2)


def test_on_lines_a_speck_is_no_letter(model):
    speck = [stroke / 40 + 600 for stroke in written("l")]
    assert (model.grade("l", speck).passed, model.grade("l", speck, lines=BOX_LINES).passed) == (True, False)
    assert not model.follow("l", speck, lines=BOX_LINES).complete


def test_a_wavy_letter_passes_without_a_star(model):
    wavy = [stroke + 17 * np.sin(travelled(stroke)[:, None] / 28 + (0, 1)) for stroke in written("L", strength=0)]
    assert model.grade("L", wavy).level == "good"


@pytest.mark.parametrize("label", "bhmnpr")
def test_a_child_may_lift_the_pen_where_the_starter_retraces(model, label):
    (stroke,) = written(label, strength=0)
    foot = int(np.argmax(np.diff(stroke[:, 1]) < 0))
    away = foot + int(np.argmax(stroke[foot:, 0] > stroke[foot, 0] + 5))
    assert model.grade(label, [stroke[:foot], stroke[away:]]).passed


def test_explaining_splits_the_ink_by_part(model):
    pieces = model.explain("E", [STEM, TOP, MIDDLE[::-1], FOOT])
    assert [(piece.part, piece.reversed) for piece in pieces[:4]] == [(0, False), (1, False), (2, True), (3, False)]
    assert pieces[2].points == MIDDLE[::-1].tolist()
    assert [piece.part for piece in model.explain("V", written("V"))] == [0, 1]


@pytest.mark.parametrize("touch", [[(500, 690)], [(500, 690), (503, 694), (498, 697)]])
def test_a_full_stop_is_any_small_touch(model, touch):
    assert model.grade(".", [touch], lines=BOX_LINES).passed
    assert model.follow(".", [touch], lines=BOX_LINES).complete
    assert not model.grade(".", [STEM], lines=BOX_LINES).passed


def test_one_odd_drawing_of_a_rival_counts_for_less_against_an_intricate_character(monkeypatch):
    def window(bar, seed, strength=0.7):
        frame = line((0, 0), (500, 0), (500, 500), (0, 500), (0, 0))
        panes = [line((250, 0), (250, 500)), line((0, bar), (250, bar)), line((250, 250), (500, 250))]
        return distort([frame, *panes], np.random.default_rng(seed), strength)

    high = [("high", window(170, seed)) for seed in range(3)]
    model = inkcoach.train([*high, ("low", window(330, 3)), ("low", window(330, 4)), ("low", window(170, 13))])
    like_the_odd_one = window(170, 13, 0.9)
    looked_twice = model.grade("high", like_the_odd_one)
    assert looked_twice.passed
    assert not model.grade("high", window(330, 21)).passed
    monkeypatch.setattr("inkcoach.grading.shape.CLOSE_RIVAL", -np.inf)
    assert model.grade("high", like_the_odd_one).shape < looked_twice.shape - 0.03
