import gzip
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkcoach import starters
from inkcoach.errors import FileError
from inkcoach.ink.formats import MAX_BYTES, read, write
from inkcoach.ink.samples import Sample

seeded = settings(derandomize=True, deadline=None, database=None)


def inkml(body):
    return f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>'


def group(label, body):
    return f'<traceGroup><annotation type="truth">{label}</annotation>{body}</traceGroup>'


def layout(*channels):
    return "<traceFormat>" + "".join(f"<channel {channel}/>" for channel in channels) + "</traceFormat>"


def pairs(text, **options):
    return [(sample.label, sample.strokes) for sample in read(text.encode(), "f", **options).samples]


UNIPEN = """.VERSION 1.0
.COORD X Y
.SEGMENT CHARACTER 0-2 OK "é"
.PEN_DOWN
0 9
0 1
.PEN_UP
1 5
.PEN_DOWN
-3 9
3 9
.PEN_UP
.PEN_DOWN
7 7
"""
SVC = "4\n1 9 0.000 1 0 0 512\n1 5 0.008 1 0 0 1024\n2 5 0.016 0 0 0 0\n3 4 0.024 1 0 0 256\n"
JSONL = '{"label": "é", "writer": 3, "strokes": [[[0, 1], [2, 3.5]]]}\n{"strokes": [[[4, 4, 10]]]}\n'
INKML = inkml(
    '<definitions><context xml:id="c">' + layout('name="X"', 'name="Y"', 'name="T"') + "</context></definitions>\n"
    '<trace id="0" contextRef="#c">1 2 0, \'1 \'1 \'8</trace>\n<trace id="1">5 5, 6 6</trace>\n'
    + group("é", '<traceView traceDataRef="0" from="1" to="2"/>')
)
FILES = {"unipen": UNIPEN, "svc": SVC, "jsonl": JSONL, "inkml": INKML}


def test_unipen_numbers_pen_up_components_keeps_unlabelled_strokes_and_takes_y_upward():
    assert pairs(UNIPEN) == [("é", [[[0, -9], [0, -1]], [[-3, -9], [3, -9]]]), ("", [[[7, -7]]])]
    assert pairs(UNIPEN, flip=True)[1] == ("", [[[7, 7]]])


def test_unipen_letters_win_over_their_word_and_may_cut_a_stroke():
    text = '.SEGMENT WORD 0 ? "ab"\n.SEGMENT CHARACTER 0:0-0:1 ? "a"\n.SEGMENT CHARACTER 0:1-0:2 ? "b"\n'
    text = text.replace("0:1-0:2", "0:2-0:3") + ".PEN_DOWN\n0 0\n1 0\n2 0\n3 0\n"
    assert pairs(text) == [("a", [[[0, 0], [1, 0]]]), ("b", [[[2, 0], [3, 0]]])]


def test_unipen_segments_without_ranges_cover_what_follows():
    text = '.COORD T Y X\n.SEGMENT CHARACTER ? ? "a"\n.PEN_DOWN\n5 0 1\n.SEGMENT CHARACTER\n.PEN_DOWN\n6 0 2\n'
    assert pairs(text) == [("a", [[[1, 0, 5]]]), ("", [[[2, 0, 6]]])]


def test_unipen_files_joined_end_to_end_number_their_components_afresh():
    assert pairs(UNIPEN + UNIPEN) == pairs(UNIPEN) * 2


def test_svc_gives_pen_down_runs_in_milliseconds_with_pressure_up_to_one():
    assert pairs(SVC) == [("", [[[1, -9, 0, 0.5], [1, -5, 8, 1]], [[3, -4, 24, 0.25]]])]


def test_json_lines_may_leave_out_labels_and_carry_other_keys():
    assert pairs(JSONL) == [("é", [[[0, 1], [2, 3.5]]]), ("", [[[4, 4, 10]]])]


@pytest.mark.parametrize(("name", "y_open"), [("unipen", True), ("svc", True), ("jsonl", False), ("inkml", False)])
def test_only_unipen_and_svc_leave_the_y_direction_open(name, y_open):
    assert read(FILES[name].encode(), "f").y_open is y_open


@pytest.mark.parametrize(
    ("trace", "points"),
    [
        ("10 20,'1'2,\"1\"0,0-1", [[10, 20], [11, 22], [13, 24], [15, 25]]),
        ("10 20, '1 '2, * *, !0 !0", [[10, 20], [11, 22], [12, 24], [0, 0]]),
        ("#A -#10, .5-1e1,", [[10, -16], [0.5, -10]]),
        ("1 2, 3\n4", [[1, 2], [3, 4]]),
    ],
)
def test_inkml_values_follow_the_trace_grammar(trace, points):
    assert pairs(inkml(f"<trace>{trace}</trace>")) == [("", [points])]


def test_inkml_follows_contexts_and_keeps_unlabelled_traces():
    assert pairs(INKML) == [("é", [[[1, 2, 0], [2, 3, 8]]]), ("", [[[5, 5], [6, 6]]])]


def test_inkml_channels_have_an_order_an_orientation_and_a_unit():
    declared = layout('name="T" units="s"', 'name="Y" orientation="-ve"', 'name="X"', 'name="F"')
    assert pairs(inkml(declared + "<trace>0.5 2 3</trace>")) == [("", [[[3, -2, 500]]])]


def test_inkml_takes_the_innermost_labels_and_skips_hovering():
    letters = group("a", '<trace>1 1</trace><trace type="penUp">2 2</trace>') + group("b", "<trace>3 3</trace>")
    assert pairs(inkml(group("ab", letters))) == [("a", [[[1, 1]]]), ("b", [[[3, 3]]])]


def test_inkml_strokes_come_in_the_order_that_they_were_written():
    traces = '<trace>1 1</trace><trace timeOffset="900">3 3</trace><trace timeOffset="400">2 2</trace>'
    assert pairs(inkml('<annotation type="truth">t</annotation>' + traces)) == [("t", [[[1, 1]], [[2, 2]], [[3, 3]]])]


SQUARE_INCH = [("", [[[0, 0], [1000, 1000]]])]


@pytest.mark.parametrize("y", [".Y_POINTS_PER_INCH 500", ".Y_POINTS_PER_MM 19.68503937007874"])
def test_unipen_ink_keeps_its_proportions_where_the_resolution_is_uneven(y):
    assert pairs(f".X_POINTS_PER_INCH 1000\n{y}\n.PEN_DOWN\n0 0\n1000 500", flip=True) == SQUARE_INCH
    assert pairs(".X_POINTS_PER_INCH ?\n.Y_POINTS_PER_MM 3\n.PEN_DOWN\n0 0\n1000 1000", flip=True) == SQUARE_INCH


def test_inkml_ink_keeps_its_proportions_where_the_resolution_or_the_unit_is_uneven():
    stated = '<channelProperty channel="{}" name="resolution" value="{}" units="1/in"/>'
    properties = f"<channelProperties>{stated.format('X', 1000)}{stated.format('Y', 500)}</channelProperties>"
    source = "<context><inkSource>" + layout('name="X"', 'name="Y"') + properties + "</inkSource></context>"
    assert pairs(inkml(source + "<trace>0 0, 1000 500</trace>")) == SQUARE_INCH
    units = layout('name="X" units="mm"', 'name="Y" units="cm"')
    assert pairs(inkml(units + "<trace>0 0, 1000 100</trace>")) == SQUARE_INCH


DEFINED = """<definitions><traceGroup xml:id="g"><trace>1 1, 1 2</trace>
<traceGroup><trace>2 1, 2 2</trace><trace>3 1, 3 2</trace></traceGroup><trace>4 1, 4 2</trace></traceGroup>
<traceView xml:id="v" traceDataRef="#g" from="2"/></definitions>"""


@pytest.mark.parametrize(
    ("view", "strokes"),
    [
        ('traceDataRef="#g" from="1" to="2"', [[[1, 1], [1, 2]], [[2, 1], [2, 2]], [[3, 1], [3, 2]]]),
        ('traceDataRef="#g" from="1:2" to="2:1:1"', [[[1, 2]], [[2, 1]]]),
        ('traceDataRef="#v" from="1:2:2"', [[[3, 2]], [[4, 1], [4, 2]]]),
    ],
)
def test_an_inkml_view_selects_through_groups_and_the_rest_of_a_definition_is_no_ink(view, strokes):
    assert pairs(inkml(DEFINED + group("u", f"<traceView {view}/>"))) == [("u", strokes)]
    assert pairs(inkml(f"{DEFINED}<traceView {view}/>")) == [("", strokes)]


def test_an_inkml_trace_that_is_continued_is_one_stroke():
    traces = '<trace xml:id="a" continuation="begin">1 1</trace><trace continuation="end" priorRef="#a">2 2</trace>'
    assert pairs(inkml(group("l", traces))) == [("l", [[[1, 1], [2, 2]]])]


def test_an_inkml_trace_can_go_back_to_the_default_context():
    swapped = layout('name="Y"', 'name="X"') + '<trace>1 2</trace><trace contextRef="#DefaultContext">1 2</trace>'
    assert pairs(inkml(swapped)) == [("", [[[2, 1]], [[1, 2]]])]


SAVED = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.encode("utf-16"),
    "decomposed": lambda text: text.replace("é", "e\u0301").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_the_same_however_it_was_saved(name, saved):
    assert read(SAVED[saved](FILES[name]), "f") == read(FILES[name].encode(), "f")


def test_an_old_western_code_page_keeps_its_accents():
    assert read(UNIPEN.encode("cp1252"), "f").samples[0].label == "é"


BAD = {
    "is empty": " \n",
    "not InkML, UNIPEN": "name,age\n",
    "no pen-down stroke": ".VERSION 1.0\n",
    "line 10: expected 2 numbers, found '-3 9,5'": UNIPEN.replace("-3 9", "-3 9,5"),
    "line 3: the segment names components 0-9": UNIPEN.replace("0-2", "0-9"),
    "line 3: the label .* quotes": UNIPEN.replace('"é"', "“é”"),
    "line 1 announces 9 points, but 4": "9" + SVC[1:],
    "line 3: expected 7 numbers": SVC.replace("1024", "nan"),
    "pen's state": SVC.replace("0.016 0", "0.016 7"),
    "line 2: .*strokes": JSONL.replace('{"strokes', '{"ink'),
    "line 1: .*same number of values": JSONL.replace("[0, 1]", "[0, 1, 2]"),
    "line 1: .*one whole object": '[\n{"strokes": []}\n]',
    "nested too deeply": '{"x": ' + "[" * 100_000 + "]" * 100_000 + "}",
    "line 4: the XML cannot be read": INKML[:-3],
    "<svg>, not InkML": "<svg/>",
    "line 3: point 2 .* 'x'": INKML.replace("6 6", "6 x"),
    "commas missing": inkml("<trace>1 2 3 4 5 6</trace>"),
    "4 values for 2 channels": inkml("<trace>1 2, 3 4 5 6</trace>"),
    "names '7'": INKML.replace('traceDataRef="0"', 'traceDataRef="7"'),
    "within the 3 parts": inkml(DEFINED + '<traceView traceDataRef="#g" to="4"/>'),
    "characters in one label": inkml(group("\u0301\u0316" * 9000, "<trace>1 1</trace>")),
    "in a circle": inkml(group("a", '<traceView id="v" traceDataRef="v"/>')),
    "entities": '<!DOCTYPE ink [<!ENTITY a "1 1">]><ink><trace>&a;</trace></ink>',
    "nested more than 100": inkml("<traceGroup>" * 101 + "</traceGroup>" * 101),
    "more than 200,000 strokes": '{"strokes": [' + "[[1, 1]]," * 200_000 + "[[1, 1]]]}",
    "characters in one trace": inkml("<trace>" + "1 1," * 300_000 + "</trace>"),
    "more than 2,000,000 points": inkml("<trace>" + "1 1," * 2_000_001 + "</trace>"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(cause):
    with pytest.raises(FileError, match=f"^class.ink: .*{cause}"):
        read(BAD[cause].encode(), "class.ink")


def test_gzip_is_refused_when_cut_short_or_too_large_once_unpacked():
    with pytest.raises(FileError, match="damaged"):
        read(gzip.compress(JSONL.encode())[:-9], "f")
    with pytest.raises(FileError, match="bytes once unpacked"):
        read(gzip.compress(b" " * (MAX_BYTES + 1), 1), "f")


values = st.integers(-(10**9), 10**9).map(lambda value: value / 100)
columns = [values, values, values, st.sampled_from([0, 0.25, 1])]
strokes = st.integers(2, 4).flatmap(lambda n: st.lists(st.tuples(*columns[:n]).map(list), min_size=1, max_size=5))
labels = st.sampled_from(["", "a", "é", "ب", "<&>", '"', "ice cream", "\\", "あ", "a\u2028b"])
drawings = st.lists(
    st.builds(Sample, labels, st.lists(strokes, min_size=1, max_size=3), st.none(), st.none()), min_size=1
)


@seeded
@given(drawings, st.sampled_from(["inkml", "jsonl"]))
def test_what_is_written_reads_back_the_same(samples, format):
    assert read(write(samples, format), "f").samples == samples


def test_json_lines_keep_guide_lines_and_cuts():
    samples = [starters.samples("digits")[0]._replace(cuts=[(0, 5)])]
    assert read(write(samples, "jsonl"), "f").samples == samples


@seeded
@given(drawings)
def test_a_sheet_shows_every_stroke_and_keeps_labels_as_text(samples):
    cells = ElementTree.fromstring(write(samples, "svg")).findall("{*}g")
    assert [cell.find("{*}text").text or "" for cell in cells] == [sample.label for sample in samples]
    assert [cell.find("*[@class='ink']").get("d").count("M") for cell in cells] == [len(s.strokes) for s in samples]


splices = st.tuples(st.integers(0, 400), st.integers(0, 6), st.text("0123456789 \n,.-:'\"<>/[]{}#e*?", max_size=4))


@settings(seeded, max_examples=400)
@given(st.sampled_from(list(FILES.values())), st.lists(splices, min_size=1, max_size=3))
def test_a_damaged_file_gives_usable_ink_or_a_file_error(text, changes):
    for at, cut, inserted in changes:
        at %= len(text)
        text = text[:at] + inserted + text[at + cut :]
    try:
        samples = read(text.encode(), "f").samples
    except FileError:
        return
    assert len(read(write(samples, "inkml"), "f").samples) == len(samples)


def test_a_path_in_place_of_the_bytes_is_refused(tmp_path):
    with pytest.raises(FileError, match="the file's bytes"):
        read(tmp_path / "class.inkml", "class.inkml")
