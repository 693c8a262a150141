import numpy as np
import pytest

import inkcoach
from inkcoach import Policy, Sample, starters
from inkcoach.errors import InkcoachError, InkError
from inkcoach.formation import placing
from inkcoach.ink.paths import stepped, travelled
from inkcoach.ink.samples import BOX_LINES, Lines
from inkcoach.model import from_blobs
from inkcoach.reading import compose
from tests.support.faults import faulty, mapped, open_o, smoothed, tee, tidy
from tests.support.letters import line, ring, starter, written

FAULTY = faulty()
ANY_WAY = Policy("shape-only")


def graded(label, strokes, policy=ANY_WAY, lines=BOX_LINES):
    return starter("print-french").grade(label, strokes, policy, lines)


def kinds(verdict):
    return [note.kind for note in verdict.notes]


@pytest.mark.parametrize("kind", FAULTY)
def test_one_fault_brings_one_note_and_costs_only_the_star(kind):
    verdict = graded(*FAULTY[kind])
    assert (kinds(verdict), verdict.level) == ([kind], "good")
    assert verdict.notes[0].amount > 1


@pytest.mark.parametrize("name", starters.names())
def test_every_starter_keeps_its_own_promises(name):
    model = starter(name)
    noted = [s.label for s in starters.samples(name) if model.grade(s.label, s.strokes, lines=s.lines).notes]
    assert noted == []


@pytest.mark.parametrize("kind", FAULTY)
def test_notes_do_not_depend_on_the_unit_or_the_place(kind):
    label, strokes = FAULTY[kind]
    note, other = (
        graded(label, [stroke * scale + shift for stroke in strokes], lines=np.array(BOX_LINES) * scale + shift).notes[
            0
        ]
        for scale, shift in ((1, 0), (0.01, -40))
    )
    assert (other.kind, other.amount) == (note.kind, pytest.approx(note.amount, rel=0.02))
    assert np.array(other.path) == pytest.approx(np.array(note.path) * 0.01 - 40, abs=0.05)


def test_a_gap_is_shown_as_the_line_that_closes_it_and_an_overshoot_runs_to_its_tip():
    (gap,), (overshoot,) = graded("T", tee(280)).notes, graded("T", tee(90)).notes
    assert sorted(np.round(gap.path, -1).tolist()) == [[500, 200], [500, 280]]
    assert np.array(overshoot.path)[[0, -1]] == pytest.approx(np.array([[500, 200], [500, 90]]), abs=25)
    assert overshoot.part == 0


def test_bars_clear_of_their_stem_and_an_open_apex_are_gaps():
    floating = [line((350, 200), (350, 700)), *(line((420, y), (650, y)) for y in (200, 450, 700))]
    open_top = [line((455, 215), (300, 700)), line((545, 215), (700, 700)), line((345, 540), (655, 540))]
    assert kinds(graded("E", floating))[0] == kinds(graded("A", open_top))[0] == "gap"


@pytest.mark.parametrize("kind", ["tilted", "wide", "narrow", "big", "small", "floats", "sinks"])
def test_moving_the_letter_to_its_target_mends_it(kind):
    label, strokes = FAULTY[kind]
    (note,) = graded(label, strokes).notes
    affine = np.linalg.solve(np.column_stack((note.path[:3], np.ones(3))), np.array(note.target[:3]))
    mended = [np.column_stack((stroke, np.ones(len(stroke)))) @ affine for stroke in strokes]
    assert kinds(graded(label, mended)) == []


def test_a_short_stem_is_shown_growing_and_a_long_one_shrinking():
    (short,), (long,) = graded(*FAULTY["short"]).notes, graded(*FAULTY["long"]).notes
    assert np.array(short.target)[:, 1].min() == pytest.approx(200, abs=30)
    assert np.array(long.target)[:, 1].min() == pytest.approx(450, abs=30)


def test_two_faults_are_both_named_with_the_greater_first():
    assert kinds(graded("o", [stroke - (0, 100) for stroke in open_o(0.08)])) == ["gap", "floats"]
    assert kinds(graded("o", [stroke - (0, 170) for stroke in open_o(0.035)])) == ["floats", "gap"]


@pytest.mark.parametrize("degrees", [45, 60, 80, 100])
def test_an_o_left_wide_open_is_told_to_close_though_it_fails(degrees):
    (stroke,) = open_o(degrees / 360)
    (gap,) = graded("o", [stroke]).notes
    assert gap.kind == "gap"
    assert np.sort(gap.path, axis=0) == pytest.approx(np.sort(stroke[[0, -1]], axis=0), abs=15)


@pytest.mark.parametrize(("asked", "drawn"), ["ac", "EF", "BP", "Dl"])
def test_a_letter_that_closing_would_not_mend_is_not_told_to_close(asked, drawn):
    assert "gap" not in kinds(graded(asked, tidy(drawn), lines=None))


def test_a_point_is_shown_on_the_bowl_and_never_on_a_flick():
    bowl = line((610, 500), (500, 450), (385, 560), (470, 700), (615, 600), (615, 450))
    verdict = graded("a", [np.concatenate((bowl, line((615, 450), (615, 640), (640, 700), (730, 660))))])
    assert kinds(verdict) == ["pointed"]
    assert np.mean(verdict.notes[0].path, axis=0)[0] < 560


def test_a_stem_that_the_teacher_went_over_twice_promises_no_touch():
    def you(foot):
        return [np.concatenate((tidy("U")[0], line(tidy("U")[0][-1], tidy("U")[0][-1] + (foot / 8, foot))))]

    assert "overshoot" not in kinds(taught("U", you(200)).grade("U", you(330)))
    assert "touch" not in [promise.kind for promise in taught("U", you(200)).promises("U")[0]]


def test_a_lead_in_that_the_teacher_left_out_is_no_overshoot():
    (body,) = tidy("a")
    model = inkcoach.train([("a", [body])], joined=True)
    verdict = model.grade("a", [np.concatenate((line((290, 600), (400, 490), (500, 450), body[0]), body))], ANY_WAY)
    assert verdict.shape > 0.5
    assert "overshoot" not in kinds(verdict)


def test_a_corner_is_sharp_however_few_points_draw_it():
    corner = [(300, 200), (700, 200), (700, 700)]
    for taught_with, drawn in ((line(*corner), corner), (corner, line(*corner))):
        model = inkcoach.train([("ㄱ", [taught_with])])
        assert model.grade("ㄱ", [drawn]).notes == ()
        assert [promise.kind for promise in model.promises("ㄱ")[0]] == ["corner"]


def test_size_and_place_need_guide_lines():
    assert [graded(*FAULTY[kind], lines=None).level for kind in ("big", "small", "floats")] == ["very-good"] * 3


def test_a_letter_a_whole_band_off_does_not_pass():
    verdict = graded("e", mapped("e", np.eye(2), (0, -250)))
    assert (kinds(verdict), verdict.passed, verdict.shape > 0.5) == (["floats"], False, True)


def test_a_younger_standard_lets_be_what_an_older_one_notes():
    def noted(share):
        policies = (Policy("shape-only", standard=each) for each in ("starting", "forming", "refining"))
        return [bool(graded("o", open_o(share), policy).notes) for policy in policies]

    assert [noted(share) for share in (0.02, 0.03, 0.06)] == [[False, False, True], [False, True, True], [True] * 3]


@pytest.mark.parametrize(("kind", "group"), [("gap", "form"), ("big", "size"), ("floats", "place")])
def test_the_teacher_chooses_the_groups_that_must_be_right(kind, group):
    others = [each for each in ("form", "size", "place", "spacing") if each != group]
    assert not graded(*FAULTY[kind], Policy("shape-only", required=[group])).passed
    assert graded(*FAULTY[kind], Policy("shape-only", required=others)).passed


@pytest.mark.parametrize("wrong", [{"standard": "expert"}, {"required": "form"}, {"required": [["form"]]}])
def test_a_mistaken_standard_or_group_is_named(wrong):
    with pytest.raises(InkcoachError, match=next(iter(wrong))):
        Policy(**wrong)


def test_another_letter_or_a_scribble_gets_no_notes():
    scribble = [np.random.default_rng(1).uniform(200, 700, (30, 2))]
    assert graded("T", tidy("S")).notes == graded("T", scribble).notes == ()


@pytest.mark.parametrize("policy", [Policy(), Policy(shape_weight=2), Policy(shape_weight=0.7, standard="refining")])
def test_a_star_means_no_note_and_a_verdict_without_one_says_why(policy):
    for seed, label in enumerate("abdegkmstuxABEKMRSW" * 2):
        verdict = graded(label, written(label, seed, strength=seed / 18), policy)
        assert (verdict.level == "very-good") == (not verdict.notes and not verdict.hint)


def test_a_joined_letter_may_do_without_its_lead_in_and_exit():
    model, lines = starter("cursive-lower"), starters.about("cursive-lower").lines
    for label in "eilnu":
        main, *marks = written(label, strength=0, alphabet="cursive-lower")
        assert model.grade(label, [main[5:-8], *marks], lines=lines).notes == (), label


@pytest.mark.parametrize("strokes", [[[[5, 5]]], [[[5, 5]], [[5, 90]]], [[[0, 0], [90, 0]]], [[[0, 0], [0, 90]]]])
def test_dots_and_lines_are_measured_without_a_fault(strokes):
    lines = (0, 0, 90, 90)
    assert inkcoach.train([Sample("?", strokes, lines)]).grade("?", strokes, lines=lines).notes == ()


@pytest.mark.parametrize("lines", [BOX_LINES, Lines(100, 520, 680, 1000), Lines(450, 450, 700, 700)])
def test_bands_and_heights_are_each_other_s_inverse(lines):
    for height in range(-300, 1500, 70):
        assert placing.height_of(placing.band(height, lines), lines) == pytest.approx(height)


def taught(label, strokes, off=()):
    """A model of one drawing, with its promises of some kinds switched off."""
    sample = Sample(label, strokes, BOX_LINES)
    (promises,) = inkcoach.train([sample]).promises(label)
    model = inkcoach.train([])
    model.teach(sample, [promise[:3] for promise in promises if promise.kind in off])
    return from_blobs(model.to_blobs())


def test_a_drawing_lists_its_touches_corners_and_lines():
    def listed(label, strokes):
        return [promise.kind for promise in taught(label, strokes).promises(label)[0]]

    assert listed("T", tee()) == listed("o", open_o(0)) == ["touch", "line", "line"]
    assert listed("Z", tidy("Z")) == ["corner", "corner", "line", "line"]


@pytest.mark.parametrize(
    ("promise", "drawing", "attempt", "kind"),
    [
        ("touch", tee(), tee(280), "gap"),
        ("touch", tee(), tee(110), "overshoot"),
        ("touch", open_o(0), open_o(), "gap"),
        ("corner", [np.concatenate(tidy("L"))], [smoothed(np.concatenate(tidy("L")), 18)], "rounded"),
        ("line", tee(), [stroke - (0, 130) for stroke in tee()], "floats"),
    ],
)
def test_a_promise_that_is_switched_off_brings_no_note(promise, drawing, attempt, kind):
    assert kinds(taught("x", drawing).grade("x", attempt, lines=BOX_LINES)) == [kind]
    model = taught("x", drawing, [promise])
    assert model.grade("x", attempt, lines=BOX_LINES).notes == ()
    assert [each.kept for each in model.promises("x")[0]] == [each.kind != promise for each in model.promises("x")[0]]


@pytest.mark.parametrize(("start", "share"), [(12, 0.07), (12, 0.12), (12.9, 0.1), (11.5, 0.1)])
def test_an_o_that_need_not_close_may_stop_well_short(start, share):
    closed, ink = open_o(0), [(ring(start, share - 1)[0] - 500) * 0.625 + (500, 575)]
    assert "gap" in kinds(taught("o", closed).grade("o", ink, lines=BOX_LINES))
    assert "gap" not in kinds(taught("o", closed, ["touch"]).grade("o", ink, lines=BOX_LINES))


@pytest.mark.parametrize("waived", [[("touch", 2, 0)], [("touch", 0, -1)], [("curve", 0, 0)], [(0, 0)], "touch"])
def test_a_promise_that_is_not_on_the_drawing_is_refused(waived):
    with pytest.raises(InkError, match="promise"):
        inkcoach.train([]).teach(("T", tee()), waived)


def test_a_promise_stays_off_in_a_joined_letter_that_is_written_without_its_lead_in():
    sample = next(each for each in starters.samples("cursive-lower") if each.label == "n")
    (promises,) = inkcoach.train([sample], joined=True).promises("n")
    last = ("line", 0, len(sample.strokes[0]) - 1)
    model = inkcoach.train([], joined=True)
    model.teach(sample, [*(promise[:3] for promise in promises), last])
    floating = np.array(sample.strokes[0])[12:-10] - (0, 80)
    assert model.grade("n", [floating], lines=sample.lines).notes == ()


@pytest.mark.parametrize("name", ["print-lower", "cursive-lower"])
def test_a_letter_inside_a_word_gets_its_note_on_its_own_ink(name):
    model, lines = starter(name), starters.about(name).lines
    ink = [np.array(stroke, float) for stroke in compose(model, "none").strokes]
    shaken = [stroke + 6 * np.sin(travelled(stroke)[:, None] / 8 + (0, 1)) for stroke in (stepped(s, 3) for s in ink)]
    noted = [(each, note) for each in model.grade_word("none", shaken, lines=lines).letters for note in each.notes]
    assert "wobbly" in [note.kind for _, note in noted]
    for letter, note in noted:
        hers = np.concatenate(letter.strokes)[:, :2].mean(axis=0)
        assert np.mean(note.path, axis=0) == pytest.approx(hers, abs=110)
