import io
import zipfile

import pytest
from click.testing import CliRunner

from inkcoach_school import plain_text, rosters
from inkcoach_school.errors import Refusal
from inkcoach_server.cli import main
from tests.school.test_rosters import names, workbook


def readings(text):
    return {name: [entry.name for entry in entries] for name, entries in rosters.read_text(text).readings.items()}


@pytest.mark.parametrize(
    ("typed", "reading", "meant"),
    [
        ("Anna Maria\nJuan Pablo", "whole", ["Anna Maria", "Juan Pablo"]),
        ("Ava, Ben\nCleo, Dan", "each", ["Ava", "Ben", "Cleo", "Dan"]),
        ("Emma\nAva, Ben\nCleo, Dan", "each", ["Emma", "Ava", "Ben", "Cleo", "Dan"]),
        ("ava ben cleo dan", "each", ["Ava", "Ben", "Cleo", "Dan"]),
        ("Name\nKovács Anna\nNagy Bence\nROY Léa", "last", ["Anna", "Bence", "Léa"]),
    ],
)
def test_a_line_that_can_be_read_in_several_ways_leaves_the_choice_to_her(typed, reading, meant):
    assert readings(typed)[reading] == meant


@pytest.mark.parametrize(
    "typed", ["DUPONT Emma\nROY Noah", "Name\nDupont, Emma\nRoy, Noah", "Full name\nEmma B. Roy\nNoah Li"]
)
def test_a_name_that_is_surely_cut_still_shows_its_whole_line(typed):
    roster = rosters.read_text(typed)
    assert roster.readings == {}
    assert [(entry.name, entry.cut_from) for entry in roster.entries] == [
        *zip(["Emma", "Noah"], typed.splitlines()[-2:], strict=True)
    ]


def test_vietnamese_puts_the_given_name_last():
    assert names("Nguyễn Thị Mai\nNguyễn Văn Bình\nTrần Minh Khoa\nLê Thu Hà") == ["Mai", "Bình", "Khoa", "Hà"]


@pytest.mark.parametrize(
    "header", ["Nombre", "NOME", "الاسم", "الإسم", "Imię", "Adı", "Имя", "姓名", "이름", "नाम", "Voornaam"]
)
def test_a_header_in_another_language_is_no_child(header):
    assert names(f"{header}\nLucía\nعبد الله\nMateo") == ["Lucía", "عبد الله", "Mateo"]


def test_a_name_that_is_a_heading_somewhere_is_a_child():
    assert names("Adi\nEmma\nNomi\nZak\nNoah") == ["Adi", "Emma", "Nomi", "Zak", "Noah"]


def test_a_line_that_is_taken_for_a_title_is_named():
    assert rosters.read_text("Emma\nNoah,left\nLéa,right\n2 children").skipped == ["Emma", "2 children"]


def test_the_command_says_when_it_guesses_and_takes_her_choice():
    guessed = CliRunner().invoke(main, ["roster", "check", "-"], input="Anna Maria\nJuan Pablo")
    assert "“Anna” from “Anna Maria”" in guessed.stderr
    chosen = CliRunner().invoke(main, ["roster", "check", "--names", "whole", "-"], input="Anna Maria\nJuan Pablo")
    assert (chosen.stdout, chosen.stderr) == ("Anna Maria\nJuan Pablo\n", "")


@pytest.mark.parametrize("unseen", ["\u200d", "\u3164", "\u200c \u200d", "\u2800", "\ufe0f", "\u115f\u1160", "\uffa0"])
def test_a_name_must_show(unseen):
    with pytest.raises(Refusal, match="A name has"):
        plain_text.checked_name(unseen)
    assert names(f"Emma\n{unseen}\nNoah") == ["Emma", "Noah"]


def test_joiners_stay_in_a_name_and_a_pile_of_marks_is_cut_short():
    assert plain_text.checked_name("علی\u200cرضا") == "علی\u200cرضا"
    assert len(plain_text.tidy("x" + "\u0301\u0316" * 10_000)) == 31


def altered(data, name, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return file.getvalue()


SHEET = "xl/worksheets/sheet1.xml"
SMALL = workbook([["First name"], ["Emma"]])


def with_rows(row, count):
    rows = b"".join(row.replace(b"#", b"%d" % number) for number in range(3, 3 + count))
    return altered(SMALL, SHEET, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


def test_a_workbooks_styles_and_bordered_empty_cells_are_not_read():
    styled = altered(SMALL, "xl/styles.xml", lambda _: b"<styleSheet><cellXfs>" + b"<xf/>" * 2_000_000)
    bordered = with_rows(b'<row r="#">' + b'<c r="C#" s="1"/>' * 100 + b"</row>", 1000)
    assert [rosters.read(data).entries[0].name for data in (styled, bordered)] == ["Emma", "Emma"]


@pytest.mark.parametrize(
    "data",
    [
        with_rows(b"<row>" + b"<c><v>1</v></c>" * 200 + b"</row>", 500),
        workbook([["a (" * 10_000] * 20] * 20),
        altered(SMALL, "xl/workbook.xml", lambda xml: xml.replace(b"<sheets>", b"<sheets>" + b"<sheet />" * 100)),
        (b"a," * 199 + b"a\n") * 900,
        b"\n" * 100_000 + b"Emma",
    ],
    ids=["cells", "one long string", "sheets", "columns", "lines"],
)
def test_a_small_file_that_holds_far_more_than_a_class_is_refused(data):
    with pytest.raises(Refusal, match="far more than a class list"):
        rosters.read(data)
