"""A name is written as it is, or the teacher can be told how it changes."""

import string

import pytest

from inkcoach_school.lessons import names

SMALL, CAPITALS = set(string.ascii_lowercase + "é"), set(string.ascii_uppercase)
BOTH = SMALL | CAPITALS | {"'"}


@pytest.mark.parametrize(
    ("name", "labels", "written", "missing"),
    [
        ("Chloé", SMALL, "chloé", ["C"]),
        ("Chloé", CAPITALS, "CHLOE", ["É"]),
        ("Zoë", BOTH, "Zoe", ["ë"]),
        ("Anne-Lise", BOTH, "Anne Lise", ["-"]),
        ("Łukasz", BOTH, "", ["Ł"]),
    ],
)
def test_a_changed_name_is_reported_with_the_letters_that_would_keep_it(name, labels, written, missing):
    assert names.changes([name, name], labels) == [(name, written, missing)]
    assert names.changes([name], labels | set(missing)) == []
    assert names.writable(name, labels | set(missing)) == (name.upper() if labels is CAPITALS else name)


@pytest.mark.parametrize(("name", "written"), [("Mary Jane", "Mary Jane"), ("O’Neil", "O'Neil"), ("Chloé", "Chloé")])
def test_a_name_that_can_be_written_keeps_its_case_accents_and_spaces(name, written):
    assert (names.changes([name], BOTH), names.writable(name, BOTH)) == ([], written)
