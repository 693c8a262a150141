"""What makes her want to write: the reward on her ink, her pen, her album, patterns, and taking turns."""

from playwright.sync_api import expect

from inkcoach_school.changes import announce
from tests.support.pages import serious_faults
from tests.support.programs import eventually
from tests.support.wifi import Link
from tests.support.workbook import SCRIBBLE, Pupil

MOVING = "document.getElementById('paper').getAnimations({ subtree: true }).some(each => each.playState === 'running')"


def test_her_letter_comes_alive_then_goes_into_its_picture_and_her_album_in_her_pen(begin):
    emma = begin("L", help="copy")
    page = emma.page
    page.locator("#choose").tap()
    page.locator("#pens").get_by_label("Purple pen").tap()
    link = Link(page)  # which reloads the page
    emma.sit(emma.children[0]).draw(emma.model())
    page.wait_for_selector("#front use, #behind use", state="attached")
    assert page.locator("#ink g").get_attribute("stroke") == "#7d3cc2"
    emma.go_on()
    emma.draw(emma.model())
    page.wait_for_selector("#behind use[href='#keyword-lion']", state="attached")
    emma.go_on()
    link.cut()
    expect(page.locator("#offline")).to_be_visible()
    page.get_by_label("My album").tap()
    expect(page.locator("#pages").get_by_label("L").locator("g[stroke='#7d3cc2'] path")).to_have_count(1)
    assert serious_faults(page) == []
    link.mend()
    expect(page.locator("#offline")).to_be_hidden()
    page.locator("#shut").tap()
    page.locator("#me").tap()
    emma.sit(emma.children[1])
    assert page.locator("#ink g").get_attribute("stroke") != "#7d3cc2"
    page.get_by_label("My album").tap()
    expect(page.locator("#album")).to_be_visible()
    expect(page.locator("#pages button")).to_have_count(0)


def test_with_reduced_motion_the_picture_is_there_and_nothing_moves(begin):
    emma = begin("L", help="memory", reduced_motion="reduce")
    emma.draw(emma.model())
    assert eventually(lambda: emma.page.evaluate(f"document.querySelector('#behind use') && [{MOVING}]")) == [False]


def test_a_small_letter_takes_half_the_pad_and_has_one_dot_that_moves_on(begin):
    emma = begin("x", starter="print-lower", help="trace")
    page, (first, second) = emma.page, emma.model()
    assert page.locator("#under .faint").bounding_box()["height"] > page.locator("#pad").bounding_box()["height"] / 2
    where = "dot => [dot.cx.baseVal.value, dot.cy.baseVal.value].map(Math.round)"
    assert page.locator("#under circle").evaluate(where) == first[0]
    emma.draw([first])
    eventually(lambda: page.locator("#under circle").evaluate(where) == second[0])


def test_on_a_low_screen_a_word_has_most_of_it_and_a_sums_counters_all_show(begin):
    emma = begin(["10+9"], "sums", "digits", viewport={"width": 960, "height": 480})
    pad, card = (emma.page.locator(each).bounding_box() for each in ("#pad", "#model"))
    assert pad["width"] * pad["height"] > 0.6 * 960 * 480
    tops = emma.page.locator(".counters i").evaluate_all("all => all.map(each => each.getBoundingClientRect().bottom)")
    assert len(tops) == 19
    assert max(tops) < card["y"] + card["height"]


def test_a_pattern_lies_in_its_picture_and_free_drawing_is_not_marked(begin):
    emma = begin(["rain"], "patterns", "patterns", help="memory", tool="touch")
    assert emma.asked == ("pattern", "rain", "trace")
    expect(emma.page.locator("#under use")).to_have_attribute("href", "#scene-rain")
    expect(emma.page.locator("#model")).to_have_accessible_name("Show me again")
    assert emma.write() == "very-good"
    expect(emma.page.locator("#shelf use")).to_have_attribute("href", "#scene-rain")
    emma.page.locator("#finished").get_by_label("Draw what you like").tap()
    emma.page.locator("#easel").get_by_label("Red pen").tap()
    emma.draw(SCRIBBLE)
    expect(emma.page.locator("#canvas path")).to_have_attribute("stroke", "#d32a2a")
    assert [each.kind for each in emma.stored()] == ["pattern"]


def test_the_pictures_show_who_is_writing_and_the_finish_screen_who_is_next(begin, school):
    book = begin("L", names=("Ava", "Ben", "Cleo"), help="memory", seated=False)
    ava, ben, cleo = book.children
    with school.records.begin() as db:
        db.merge(book.classroom).turn_minutes = 0
        announce(db, "classroom", book.classroom.id)
    Pupil(school.tablet(book.classroom), ben)
    expect(book.page.get_by_role("button", name=ben.name)).to_have_attribute("data-turn", "writing")
    book.sit(ava).write([[[400, 200], [400, 700], [680, 700]]])
    expect(book.page.locator("#pass bdi")).to_have_text(cleo.name)
    expect(book.page.locator("#more")).to_be_hidden()
    book.page.locator("#pass").tap()
    expect(book.page.get_by_role("button", name=ava.name)).to_have_attribute("data-turn", "had")
    expect(book.page.get_by_role("button", name=cleo.name)).to_have_attribute("data-turn", "next")


def test_an_older_tablet_is_told_so_and_the_home_screen_gets_an_icon(begin):
    page = begin("L", seated=False).page
    expect(page.get_by_text("too old")).to_be_hidden()
    styles = page.evaluate("fetch('/static/tablet/tablet.css').then(answer => answer.text())")
    page.route(
        "**/tablet.css",
        lambda asked: asked.fulfill(body=styles.replace("aspect-ratio", "unknown"), content_type="text/css"),
    )
    page.reload()
    expect(page.get_by_text("too old")).to_be_visible()
    manifest = """async ({ href }) => {
      const { icons, display } = await (await fetch(href)).json();
      const width = async (answer) => (await createImageBitmap(await answer.blob())).width;
      const widths = icons.map(({ src }) => fetch(new URL(src, href)).then(width));
      return [display, await Promise.all(widths)];
    }"""
    assert page.locator("link[rel=manifest]").evaluate(manifest) == ["fullscreen", [192, 512]]
