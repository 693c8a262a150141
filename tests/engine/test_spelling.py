import subprocess
import sys

import pytest

from inkcoach.errors import LabelError
from inkcoach.reading import MissingLettersError, is_right_to_left, letters_of, positional_forms, spell

ARABIC = {label for letter in "بالمی" for label in positional_forms(letter).values()}


def test_an_accent_typed_apart_is_one_letter_and_spaces_are_none():
    assert spell(" e\u0301te\u0301\u00a0et\u200e\n", set("éte")) == ["é", "t", "é", "e", "t"]
    assert letters_of("q\u0303 a") == ["q\u0303", "a"]


def test_every_missing_letter_is_named_once():
    with pytest.raises(MissingLettersError, match="'Z', 'ë'") as caught:
        spell("ZoëZ", set("oe"))
    assert caught.value.missing == ["Z", "ë"]


@pytest.mark.parametrize("word", ["", "  ", "\u200e", None, "a" * 61, "a" * 1_000_000], ids=range(6))
def test_blank_and_overlong_words_are_refused(word):
    with pytest.raises(LabelError):
        spell(word, {"a"})


def test_arabic_letters_take_the_form_of_their_position():
    assert spell("ببب", ARABIC) == ["بـ", "ـبـ", "ـب"]
    assert spell("باب", ARABIC) == ["بـ", "ـا", "ب"]
    assert spell("بم بم", ARABIC) == ["بـ", "ـم", "بـ", "ـم"]
    assert spell("می\u200cبم", ARABIC) == ["مـ", "ـی", "بـ", "ـم"]


def test_a_form_that_the_teacher_has_not_drawn_falls_back_to_the_nearest():
    assert spell("ببب", {"ب", "بـ"}) == ["بـ", "بـ", "ب"]


def test_lam_alef_is_one_letter_only_where_the_teacher_drew_it():
    assert spell("بلا", ARABIC) == ["بـ", "ـلـ", "ـا"]
    assert spell("بلاب", ARABIC | {"ـلا"}) == ["بـ", "ـلا", "ب"]


def test_the_menu_offers_only_positions_that_a_letter_has():
    assert positional_forms("a") == {"isolated": "a"}
    assert positional_forms("د") == {"isolated": "د", "final": "ـد"}
    assert list(positional_forms("ـبـ")) == ["isolated", "initial", "medial", "final"]


def test_direction_follows_the_first_letter():
    assert [is_right_to_left(text) for text in ("3 שלום", "باب", "a ب", "12", "")] == [True, True, False, False, False]


def test_spelling_loads_without_numba():
    code = "import sys, inkcoach.reading; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
