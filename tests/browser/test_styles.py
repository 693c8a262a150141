"""Picking a style, choosing its forms, adding letters, and tracing over a font or a photo."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image
from playwright.sync_api import expect

from inkcoach import starters
from inkcoach_authoring.studio import alphabets, drawings
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child
from tests.support.pages import check, draw, press

# The box of the underlay's dark pixels: left, top, right and bottom.
DARK = """() => {
  const { data } = document.getElementById("underlay").getContext("2d").getImageData(0, 0, 1000, 1000);
  const box = [1000, 1000, -1, -1];
  for (let i = 0; i < 1e6; i++) {
    if (data[4 * i + 3] < 128 || data[4 * i] > 128) continue;
    const [x, y] = [i % 1000, Math.floor(i / 1000)];
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1));
  }
  return box[2] < 0 ? null : box;
}"""


@pytest.fixture
def teacher(school):
    return school.teacher()


def submit(page, name):
    with page.expect_navigation():
        press(page, name)


def taught(school, page):
    with school.records() as db:
        alphabet_id = int(page.url.split("/alphabets/")[1].split("?")[0])
        return {row.label: row.strokes for row in drawings.taught(db, alphabet_id)}


def test_she_picks_a_style_by_its_sample_and_chooses_its_forms(school, teacher, open_page):
    page = open_page(teacher, "/alphabets")
    card = page.get_by_role("listitem").filter(has_text="Pre-cursive")
    expect(card.locator(".writing")).to_be_visible()
    card.get_by_role("button").click()
    sentence = page.locator("#sample path").last
    before = sentence.get_attribute("d")
    check(page)
    page.get_by_role("radio", name="k, form 2", exact=True).check()
    expect(sentence).not_to_have_attribute("d", before)
    submit(page, "Teach these forms")
    assert (
        taught(school, page)["k"] == [each for each in starters.samples("precursive") if each.label == "k"][1].strokes
    )


def test_an_older_copy_takes_the_signs_in_one_tap_and_the_letters_of_a_name(school, teacher, open_page):
    older = [each for each in starters.samples("print") if each.label in "Zoe"]
    with school.records.begin() as db:
        alphabet = alphabets.add(db, Alphabet(teacher_id=teacher.id, name="Ours", starter="print"), older)
    page = open_page(teacher, f"/alphabets/{alphabet.id}")
    submit(page, "Add the digits and punctuation")
    expect(page.get_by_role("button", name="Add the digits")).to_have_count(0)
    page.get_by_role("link", name="More letters").click()
    page.get_by_label("A name").fill("Zoë Ж")
    submit(page, "Show what is missing")
    expect(page.get_by_role("link", name="Draw Ж")).to_be_visible()
    check(page)
    submit(page, "Add these letters")
    assert set("Zoeë.?9") < set(taught(school, page))


def test_the_lesson_form_offers_what_a_name_lacks_and_a_later_child_is_not_missed(school, teacher, open_page):
    classroom = school.classroom(teacher, ["Chloé", "Mary Jane"])
    page = open_page(teacher, f"/classes/{classroom.id}/lessons?kind=joined&alphabet=cursive-lower")
    page.get_by_label("Their own name").check()
    expect(page.locator("#checked")).to_contain_text("Chloé is written “chloé”. Mary Jane is written “mary jane”.")
    press(page, "Add C M J")
    expect(page.locator("#checked")).to_be_empty()
    submit(page, "Set the lesson")
    expect(page.get_by_text("is written")).to_have_count(0)

    with school.records.begin() as db:
        db.add(Child(classroom_id=classroom.id, name="Iñigo", picture=classroom.children[0].picture))
    page.goto(f"/classes/{classroom.id}/children")
    expect(page.get_by_text("Iñigo is written “inigo”.")).to_be_visible()
    check(page)
    submit(page, "Add I ñ")
    assert page.url.endswith("/children")
    expect(page.get_by_text("is written")).to_have_count(0)


def block_font():
    """Its x is a block 400 wide and 500 high, and its l one 100 wide and 900 high."""

    def block(width, height):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for point in [(0, height), (width, height), (width, 0)]:
            pen.lineTo(point)
        pen.closePath()
        return pen.glyph()

    glyphs = {".notdef": block(9, 9), "x": block(400, 500), "l": block(100, 900)}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): letter for letter in "xl"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    font.setupHorizontalHeader(ascent=900, descent=-200)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(file := io.BytesIO())
    return file.getvalue()


def choose(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Your school's font file").set_input_files(file)


def tracing(school, teacher, open_page):
    with school.records.begin() as db:
        alphabet = alphabets.create(db, teacher.id, "Mine")
    page = open_page(teacher, f"/alphabets/{alphabet.id}?add=x l é")
    page.get_by_text("Trace over a font").click()
    return page


def test_her_font_stands_on_the_lines_for_each_letter_and_is_never_sent(school, teacher, open_page):
    page, sent = tracing(school, teacher, open_page), []
    page.on("request", lambda request: request.method != "GET" and sent.append(request.post_data_json))
    choose(page, "school.ttf", b"Dear colleague")
    expect(page.get_by_text("That is neither a font")).to_be_visible()
    choose(page, "school.ttf", block_font())
    expect(page.get_by_label("Size")).to_be_visible()
    assert page.evaluate(DARK) == pytest.approx([400, 450, 600, 700], abs=5)
    check(page)
    draw(page, page.locator("#pad"), [[(400, 450), (500, 575), (600, 700)]])
    submit(page, "Teach this")
    assert [set(body) for body in sent] == [{"label", "strokes", "lines", "replace"}]

    page.get_by_role("link", name="l", exact=True).click()
    expect(page.get_by_label("Size")).to_be_visible()
    assert page.evaluate(DARK) == pytest.approx([475, 250, 525, 700], abs=5)
    page.get_by_role("link", name="é", exact=True).click()
    expect(page.get_by_text("This font has no “é”")).to_be_visible()
    assert page.evaluate(DARK) is None
    submit(page, "Use this ready one")
    assert list(taught(school, page)) == ["x", "é"]


def test_a_photo_is_sized_and_dragged_into_place_and_then_taken_away(school, teacher, open_page):
    page, photo = tracing(school, teacher, open_page), Image.new("RGB", (500, 500), "white")
    photo.paste("black", (200, 300, 250, 350))
    photo.save(file := io.BytesIO(), "PNG")
    choose(page, "sheet.png", file.getvalue())
    page.get_by_label("Size").fill("1")
    assert page.evaluate(DARK) == pytest.approx([300, 500, 500, 700], abs=5)
    press(page, "Drag it into place")
    draw(page, page.locator("#pad"), [[(300, 300), (350, 320), (400, 350)]])
    assert page.evaluate(DARK) == pytest.approx([400, 550, 600, 750], abs=8)
    expect(page.get_by_role("button", name="Teach this")).to_be_disabled()
    press(page, "Take it away")
    expect(page.get_by_label("Size")).to_be_hidden()
    assert page.evaluate(DARK) is None
    assert (
        page.evaluate(
            "key => import('/static/studio/kept-file.js').then(file => file.kept(key))",
            page.locator("#tracing").get_attribute("data-key"),
        )
        is None
    )
