import io
import re
import zipfile
from datetime import datetime
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from inkcoach_authoring.models import versions
from inkcoach_school import lessons
from inkcoach_school.tables.learning import Measure
from inkcoach_school.tables.work import Attempt
from tests.support.filled import write
from tests.support.pages import check, printed_pages, serious_faults

NAMES = ["<b>Zoë</b>", "=1+1", "Emma"]


@pytest.fixture
def year(school):
    """The first two children draw O clockwise; Emma wrote it well in September and December, and misspelt a word."""
    teacher = school.teacher()
    classroom, alphabet = school.classroom(teacher, NAMES), school.alphabet(teacher)
    lesson = school.lesson(classroom, alphabet, "OL")
    with school.records() as db:
        model = versions.model_in_force(db, alphabet.id)
        taught = [stroke.tolist() for stroke in model.forms("O")[0].strokes]
        clockwise = [taught[0][::-1]]
        hint = model.grade("O", clockwise).hint
        wrong = {"passed": False, "level": "average", "direction": False, "version_id": alphabet.version_id}
        wrong |= {"hint": hint.kind, "hint_part": hint.part, "hint_path": hint.path, "part_name": "loop"}
        *two, emma = classroom.children
        for child in two:
            write(db, lesson, child, 2, strokes=clockwise, **wrong)
        for month in (9, 12):
            write(db, lesson, emma, strokes=taught, created_at=datetime(2026, month, 15, 12))
        for attempt, impulses, distance in zip(
            db.query(Attempt).filter_by(child_id=emma.id).order_by(Attempt.id).all(), (9, 4), (0.5, 0.2), strict=True
        ):
            whose = {"attempt_id": attempt.id, "child_id": emma.id, "alphabet_id": alphabet.id, "label": "O"}
            figures = {"impulses": impulses, "pauses": 0, "air_ms": 0, "snr_db": 20, "distance": distance}
            db.add(Measure(**whose, **figures, written_at=attempt.created_at, traced=False))
        write(db, lesson, emma, kind="dictation", label="CAT", written="KAT", passed=False, level="incorrect")
    return SimpleNamespace(teacher=teacher, classroom=classroom, reports=f"/classes/{classroom.id}/reports")


def test_a_group_gets_its_lesson_and_an_overruled_child_leaves_it(school, year, open_page):
    page = open_page(year.teacher, year.reports)
    expect(page.get_by_role("heading", name="These 2 draw “O” clockwise")).to_be_visible()
    expect(page.locator(".grid td a")).to_have_text(["✗", "✗", "✓"])
    check(page)
    page.get_by_role("link", name="Shape").click()
    expect(page.locator(".grid td a")).to_have_text(["✓", "✓", "✓"])

    page.get_by_role("button", name="Give a lesson on it").click()
    expect(page.get_by_text("Lesson given")).to_be_visible()
    with school.records() as db:
        assert lessons.open_lessons(db, year.classroom.id)[0].child_ids == [
            child.id for child in year.classroom.children[:2]
        ]

    page.get_by_role("link", name="Replay an example").click()
    expect(page.get_by_text("✗ Direction")).to_be_visible()
    hers, models = (
        set(page.locator(f"{svg} .marks circle").evaluate_all("all => all.map(dot => dot.getAttribute('fill'))"))
        for svg in ("#written", "#model")
    )
    assert hers == models != set()
    page.get_by_role("button", name="Replay both").click()
    page.get_by_role("button", name="Replay at the child's pace").click()
    check(page)
    page.get_by_role("button", name="Overrule: this is right").click()
    expect(page.get_by_text("You marked this as right")).to_be_visible()
    page.goto(year.reports)
    expect(page.get_by_role("heading", name="<b>Zoë</b> draws “O” clockwise")).to_be_visible()
    check(page)

    page.locator(".grid").get_by_role("link", name="Zoë").click()
    expect(page.get_by_role("row", name="Loops")).to_contain_text("went wrong in 2 of 2")
    check(page)


def test_a_childs_page_shows_her_trends_and_her_own_spelling(year, open_page):
    page = open_page(year.teacher, f"/children/{year.classroom.children[2].id}")
    expect(page.get_by_text("Separate movements: from 9 to 4")).to_be_visible()
    expect(page.locator(".letters")).to_contain_text("50 → 80")
    check(page)
    page.get_by_role("link", name="wrote “KAT”").last.click()
    expect(page.get_by_text("The answer is “CAT”. The ink was read as “KAT”.")).to_be_visible()
    expect(page.locator("#model .marks")).to_be_attached()
    page.go_back()
    page.locator(".letters").get_by_role("link", name="O").click()
    expect(page.locator(".attempts a")).to_have_count(2)
    check(page)


def test_each_child_gets_one_page_for_parents_and_one_sheet_of_her_own(year, open_page):
    page = open_page(year.teacher, year.reports)
    page.get_by_role("link", name="Summary").click()
    page.get_by_role("link", name="From the start").click()
    expect(page.get_by_role("row", name="Zoë").get_by_role("cell").first).to_have_text("1")
    check(page)

    page.get_by_role("link", name="Pages for parents").click()
    zoes, emmas = page.get_by_role("article").nth(1), page.get_by_role("article").last
    expect(emmas.locator(".pairs small")).to_have_text([re.compile("Sep"), re.compile("Dec")])
    expect(emmas).not_to_contain_text("Zoë")
    expect(emmas.locator("header").get_by_role("img", name="Emma")).to_be_visible()
    expect(zoes.locator(".things")).to_have_text("A line goes the other way. Follow the arrow.")
    expect(page.locator(zoes.locator(".things use").get_attribute("href")).locator(".marks")).to_be_attached()
    check(page)
    assert printed_pages(page) == {len(NAMES)}

    page.get_by_role("link", name="Practice sheets").click()
    page.get_by_label("Guide lines").select_option("seyes")
    page.get_by_label("Small letters").select_option("3")
    page.get_by_role("button", name="Show the sheets").click()
    expect(page.get_by_text("lacks a letter: =1+1, <b>Zoë</b>")).to_be_visible()
    rows = page.get_by_role("article").last.get_by_role("img")
    expect(rows.nth(2)).to_be_attached()
    assert [row.get_attribute("aria-label") for row in rows.all()[:3]] == ["Emma", "O", "Emma"]
    assert rows.first.bounding_box()["height"] == pytest.approx(8 * 3 * 96 / 25.4, abs=1)
    check(page)
    assert printed_pages(page) == {len(NAMES)}


def test_the_take_home_file_plays_by_itself_and_holds_no_other_child(year, browser):
    files = zipfile.ZipFile(io.BytesIO(year.teacher.get(f"{year.reports}/take-home.zip").content))
    assert [name.rpartition("-")[0] for name in files.namelist()] == ["1-1", "b-Zoë-b", "Emma"]
    html = year.teacher.get(f"/children/{year.classroom.children[2].id}/take-home.html").text
    assert html == files.read(files.namelist()[2]).decode()
    assert not re.search(r"Zoë|=1\+1|<script|href=|src=|url\(|csrf", html)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(html)
        stroke = page.locator(".all path:has(animate)").first
        expect(stroke).to_have_css("stroke-dashoffset", "0px")
        page.locator(".all svg").first.click()
        expect(stroke).not_to_have_css("stroke-dashoffset", "0px")
        expect(page.locator(".all .arrows").first).to_be_visible()
        assert serious_faults(page) == []


def test_a_note_on_letters_that_also_go_the_wrong_way_keeps_its_own_name(school, year, open_page):
    with school.records.begin() as db:
        db.query(Attempt).filter_by(classroom_id=year.classroom.id, hint="direction").update({"noted": "gap"})
    page = open_page(year.teacher, year.reports)
    expect(page.get_by_role("heading", name="These 2 draw “O” clockwise")).to_have_count(1)
    expect(page.get_by_role("heading", name="These 2 leave “O” open")).to_have_count(1)


def test_the_summary_of_sixteen_children_fits_one_page_in_french(school, open_page):
    teacher = school.teacher()
    classroom = school.classroom(teacher, [f"Chloé {letter}" for letter in "ABCDEFGHIJKLMNOP"])
    lesson = school.lesson(classroom, school.alphabet(teacher), "O")
    with school.records() as db:
        for child in classroom.children:
            write(db, lesson, child)
    page = open_page(teacher, "/language/fr")
    page.goto(f"/classes/{classroom.id}/reports/summary")
    expect(page.get_by_text("élèves ont écrit")).to_be_visible()
    assert printed_pages(page) == {1}
