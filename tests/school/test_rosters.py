import io
import zipfile

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from inkcoach_school import children, rosters
from inkcoach_school.errors import Refusal
from inkcoach_school.rosters import Entry
from inkcoach_school.tables.people import Child
from inkcoach_server.cli import main
from inkcoach_server.translations import LANGUAGES

CLASS = [Entry("Zoë", "A", "left"), Entry("Emma", "B", "right"), Entry("Emma", "A", "right")]


def read(data, *code_pages):
    return [entry._replace(cut_from="") for entry in rosters.read(data, *code_pages).entries]


def names(text):
    return [entry.name for entry in rosters.read_text(text).entries]


def workbook(*sheets, active=0):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "First name,Group,Hand\nZoë,A,left\nEmma,B,right\nEmma,A,right\n",
        "sep=;\r\nNOM;PRÉNOM;GROUPE;MAIN\r\nMARTIN;ZOË;A;Gauchère\r\nDUPONT;EMMA;B;D\r\nROY;EMMA;A;droite\r\n",
        "Pupils\n2B, May\n\n\tHand\tFirstName\tGroup\n\tL\tzoë\tA\n\t\t\t\n\tR\temma\tB\n\tR\temma\tA\nTotal\t3",
        "Zoe\u0308 , A , left\r Emma\u00a0,B,right\rEmma,A,right",
        "Bluebells\n1;Zoë;03/04/2021;A;left\n2;Emma;05/06/2021;B;right\n3;Emma;07/08/2021;A;right",
        "MARTIN;Zoë;A;left\nDUPONT;Emma;B;right\nROY;Emma;A;right",
        "Surname|Name|Group|Left-handed?\nMartin|Zoë|A|yes\nDupont|Emma|B|\nRoy|Emma|A|no",
        'Pupil\'s name,Class,Hand\n"Martin, Zoë",A,left\n"Dupont, Emma",B,right\n"Roy, Emma",A,right',
        "Élève;Groupe;Latéralité\nDE LA TOUR Zoë;A;G\nde GAULLE Emma;B;D\nROY Emma;A;D",
        "Nom et prénom;Groupe;Main\nMartin Zoë;A;G\nDupont Emma;B;D\nRoy Emma;A;D",
        "Apellidos;Nombre;Grupo;Mano\nRuiz;Zoë;A;zurda\nGil;Emma;B;diestra\nPaz;Emma;A;derecha",
        "Name, Vorname;Gruppe;Schreibhand\nRoth Zoë;A;links\nBach Emma;B;rechts\nLang Emma;A;rechts",
        "Parent first name,Child first name,Group,Hand\nAnn,Zoë,A,left\nBob,Emma,B,right\nCy,Emma,A,right",
    ],
)
def test_a_list_as_a_school_saves_it_gives_the_same_children(text):
    assert read(text.encode()) == CLASS


@pytest.mark.parametrize(
    ("listed", "code_page"),
    [
        ("Inès Anaïs", "cp1252"),
        ("Zoë Maël Hélène François Jérôme", "cp1252"),
        ("Jürgen Käthe", "cp1252"),
        ("Iñigo Søren João", "cp1252"),
        ("Łukasz Anna", "cp1250"),
        ("Jaś Zofia", "cp1250"),
        ("Michał Małgorzata Bożena Jędrzej Józef", "cp1250"),
        ("Jiří Anežka Tomáš Matěj", "cp1250"),
        ("Иван Мария Ольга Анна", "cp1251"),
    ],
)
def test_short_lists_keep_their_accents_in_windows_encodings(listed, code_page):
    for encoding in (code_page, "utf-16", "utf-8-sig", "utf-8"):
        found = read("\r\n".join(listed.split()).encode(encoding))
        assert [entry.name for entry in found] == listed.split()


@pytest.mark.parametrize("name", ["Hélène", "Michèle", "Eugène", "Anaïs", "Maitê"])
def test_for_a_french_teacher_even_one_name_keeps_its_accents(name):
    assert read(name.encode("cp1252"), LANGUAGES["fr"].code_pages) == [Entry(name)]


def test_without_a_header_the_sex_is_not_kept_as_a_group():
    assert rosters.read_text("1\tDUPONT\tEmma\tF\n2\tMARTIN\tLéo\tM").entries == [Entry("Emma"), Entry("Léo")]


def test_a_hand_in_brackets_is_no_part_of_the_name():
    found = rosters.read_text("Emma (left-handed)\nNoah (L)\nLéa (gauchère)")
    assert found.entries == [Entry("Emma", None, "left"), Entry("Noah (L)"), Entry("Léa", None, "left")]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Emma, Noah, Léa", ["Emma", "Noah", "Léa"]),
        ("1. Emma\n2) Noah\n• Léa\n- Tom", ["Emma", "Noah", "Léa", "Tom"]),
        ("Class 2B\nMary Jane\nTJ\nMcKay\njean-luc\n2 children", ["Mary Jane", "TJ", "McKay", "Jean-Luc"]),
        ("Emma B.\nEmma R\nEmma Ro.", ["Emma B.", "Emma R", "Emma Ro."]),
        ("Emma Smith\nNoah Jones\nLéa Roy", ["Emma", "Noah", "Léa"]),
        ("Emma\nDUPONT Noah\nLéa", ["Emma", "Noah", "Léa"]),
        ("Prénom\nMarie Anne\nJean Paul", ["Marie Anne", "Jean Paul"]),
        ("Autumn term\n\nEmma\nNoah", ["Emma", "Noah"]),
        ("Mary Jane\n\nEmma\nNoah", ["Mary Jane", "Emma", "Noah"]),
        ("Dupont, Emma\nDe La Tour, Marie Claire", ["Emma", "Marie Claire"]),
        ("Name\nDUPONT, EMMA\nROY, NOAH", ["Emma", "Noah"]),
        ("First name, Surname\nEmma, Dupont\nNoah, Roy", ["Emma", "Noah"]),
        ("Surname and first name\nDUPONT EMMA\nROY NOAH", ["Emma", "Noah"]),
        ("First name and surname\nEMMA DUPONT\nNOAH ROY", ["Emma", "Noah"]),
        ("Emma, left\nNoah, right", ["Emma", "Noah"]),
        ("Emma, Foxes\nNoah, Foxes\nLéa, Owls\nTom, Owls", ["Emma", "Noah", "Léa", "Tom"]),
        ("Emma,left", ["Emma"]),
        ("Emma,Foxes\nNoah,Foxes\nLéa,Owls\nTom,Owls", ["Emma", "Noah", "Léa", "Tom"]),
        ("أمير\n美", ["أمير", "美"]),
    ],
)
def test_names_are_read_as_people_type_them(typed, expected):
    assert names(typed) == expected


def test_a_workbook_is_read_from_the_sheet_that_was_showing():
    rows = [["Liste de classe"], [], [None, "Nom", "Prénom", "Groupe"], [None, "Roy", "Zoë", 2.0]]
    assert read(workbook([["Prénom"], ["Tom"]], rows, active=1)) == [Entry("Zoë", "2")]
    assert read(workbook([], [["Read me first"]], rows)) == [Entry("Zoë", "2")]


def swollen():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(9 * 2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No first names"),
        (b"Surname,Group\nRoy,A", "No first names"),
        (b"Roy,Emma\nMartin,Noah", "Which is the first name, “Roy” or “Emma”"),
        (b"DUPONT EMMA\nMARTIN NOAH", "Which is the first name in “DUPONT EMMA”"),
        (b"First name,Surname\nEmma,Roy\n\n,Martin", "Line 4 has no first name"),
        (b"First name,Hand\nEmma,lift", "Line 2 gives the hand as “lift”"),
        (b'Emma\n"Noah\nTom\n', "Line 2 opens a quotation mark"),
        (b"Emma\n" + b"o" * 61, "Line 2 has a name of more than 60"),
        (b"Emma\n" * 1001, "more than 1000 lines"),
        (b"e" * (2**20 + 1), "The limit is 1 MB"),
        (swollen(), "far more than a class list"),
        (workbook([["Emma"]])[:-99], "not a CSV or xlsx"),
        ("Emma\nZoë".encode("utf-16")[:-1], "not a CSV or xlsx"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "not a CSV or xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_an_export_holds_no_formula_and_imports_as_the_same_children():
    odd = [
        "=1+1",
        "+A",
        "- Emma",
        "@x",
        "'=1",
        "<b>Zoë</b>",
        'A "B", C; D',
        "1. Bo",
        "#1",
        "?",
        "Total",
        "Emma",
        "Emma",
    ]
    odd += ["emma", "DUPONT Emma", "Name", "Łukasz"]
    theirs = [Child(name=name, group="=A1" * (at % 2), hand="left") for at, name in enumerate(odd)]
    exported = children.as_csv(theirs)
    assert not any(f'"{sign}'.encode() in exported for sign in "=+-@")
    assert children.matches(theirs, read(exported)) == theirs


def test_namesakes_pair_up_by_group_and_a_third_is_new():
    first, second = Child(name="Emma", group="A", hand="left"), Child(name="Emma", group="B", hand="right")
    assert children.matches([first, second], [Entry("EMMA", "C"), Entry("Emma", "B"), Entry("Emma", "A")]) == [
        None,
        second,
        first,
    ]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*",;\t\n\n\"'#. 1é-", "Nom", "Prénom", "Hand", "left", "Emma", "ROY", "Full name"])))
def test_any_text_gives_names_or_a_refusal(pieces):
    try:
        entries = read("".join(pieces).encode())
    except Refusal:
        return
    assert entries
    assert all(0 < len(entry.name) <= 60 for entry in entries)


def test_the_command_prints_the_names_or_the_cause():
    good = CliRunner().invoke(main, ["roster", "check", "-"], input="Nom;Prénom\nRoy;Inès\nLi;Emma".encode("cp1252"))
    assert (good.exit_code, good.stdout) == (0, "Inès\nEmma\n")
    bad = CliRunner().invoke(main, ["roster", "check", "-"], input=b"Roy,Emma\nMartin,Noah")
    assert (bad.exit_code, bad.stdout) == (1, "")
    assert "Which is the first name" in bad.stderr
