"""All that the workbook says to a child. scripts/make_voice.py makes a clip of each sentence here."""

import unicodedata
from collections.abc import Iterator
from string import ascii_lowercase, digits
from typing import Any

from flask_babel import gettext as _

from inkcoach_school.errors import N_
from inkcoach_server.views.helpers import note_wording
from inkcoach_server.views.helpers.wording import SHAPES, letter_name

# The pictures of keywords.svg. In any language, each serves the letter that its name starts with; the first, if two do.
KEYWORDS = (
    N_("astronaut"), N_("balloon"), N_("crab"), N_("dinosaur"), N_("elephant"), N_("flower"), N_("gorilla"),
    N_("helicopter"), N_("igloo"), N_("juice"), N_("koala"), N_("lion"), N_("mountain"), N_("nest"), N_("pear"),
    N_("octopus"), N_("robot"), N_("sun"), N_("turtle"), N_("volcano"), N_("wagon"), N_("xylophone"), N_("yo-yo"),
    N_("zebra"), N_("queen"), N_("umbrella"), N_("skittle"), N_("factory"), N_("orange"),
)  # fmt: skip
# The other labels of the starters. An accent is listed with the letters that bear it.
ACCENTS = {
    "áéíóú": N_("%(letter)s with an acute accent."),
    "àèù": N_("%(letter)s with a grave accent."),
    "âêîôû": N_("%(letter)s with a circumflex."),
    "äëïöüÿ": N_("%(letter)s with two dots."),
    "ç": N_("%(letter)s with a cedilla."),
    "ñ": N_("%(letter)s with a tilde."),
}
SIGNS = {
    "æ": N_("A and E together."),
    "œ": N_("O and E together."),
    "ß": N_("The sharp S."),
    ".": N_("The full stop."),
    ",": N_("The comma."),
    ":": N_("The colon."),
    ";": N_("The semicolon."),
    "?¿": N_("The question mark."),
    "!¡": N_("The exclamation mark."),
    "'": N_("The apostrophe."),
    "-": N_("The hyphen."),
    '"«»„': N_("The speech marks."),
    "+": N_("The plus sign."),
    "−": N_("The minus sign."),
    "×": N_("The times sign."),
    "=": N_("The equals sign."),
}
MOST_NUMBER = 20  # a larger one in a sum is left to the tablet's own voice


def texts() -> dict[str, Any]:
    """In the language of the request. Only `{part}` may vary in a sentence."""
    return {
        "levels": {
            "unmarked": [_("Thank you! Your teacher will read it.")],
            "incorrect": [_("Try again.")],
            "average": [_("Nearly!")],
            "good": [_("Well done!"), _("You did it!"), _("That is good work!")],
            "very-good": [_("Wonderful!"), _("That is beautiful!"), _("What careful writing!"), _("Look at that!")],
        },
        "helps": {
            "watch": _("Watch, then go over it."),
            "trace": _("Go over it."),
            "copy": _("Copy it."),
            "memory": _("Now write it by yourself."),
        },
        "hints": {
            "mirrored": _("It faces the other way. Look."),
            "missing": _("Look: {part} is missing."),
            "extra": _("There is a little too much."),
            "other-letter": _("That looks like another letter. Look at this one."),
            "shape": _("Look closely at {part}."),
            "order": _("Draw {part} first."),
            "direction": _("Follow the arrow along {part}."),
            "start": _("Start at the green dot."),
            "size": _("Look how big it is, and where it goes."),
        },
        "parts": {
            "standing-line": _("the standing line"),
            "lying-line": _("the lying line"),
            "rising-line": _("the sloping line"),
            "falling-line": _("the sloping line"),
            "curve": _("the curve"),
            "loop": _("the loop"),
            "dot": _("the dot"),
            "other": _("this part"),
        },
        "notes": note_wording.tips(),
        "names": _names(),
        "keywords": _keywords(),
        "signs": {"+": _("plus"), "-": _("minus"), "×": _("times"), "÷": _("divided by")},
        "watch": _("Watch how it goes."),
        "primitive": _("Let us try just this part."),
        "pattern": _("Start at the green dot, and follow the path."),
        "listen": _("Listen, and write the word."),
        "listenToAll": _("Listen, and write the sentence."),
        "writeFreely": _("Write what you like about it."),
        "unheard": _("Ask your teacher for the word."),
        "answer": _("Write the answer."),
        "send": _("When you have finished, tap the green button."),
        "waiting": _("There is no lesson yet. You can draw."),
        "easel": _("Draw what you like."),
        "album": _("Here are your best letters."),
        "emptyAlbum": _("Your best letters will go here."),
        "over": _("Your turn is over. Look who is next."),
        "paused": _("Look at the teacher."),
        "finished": _("You have finished the lesson!"),
    }


def sentences() -> list[str]:
    """Each thing that can be said, whole."""
    said = texts()
    parts = said.pop("parts").values()
    said["keywords"] = [keyword["said"] for keyword in said["keywords"].values()]
    said["numbers"] = [str(number) for number in range(MOST_NUMBER + 1)]
    return sorted({text.replace("{part}", part) for text in _leaves(said) for part in parts})


def _leaves(tree: Any) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
        return
    for branch in tree.values() if isinstance(tree, dict) else tree:
        yield from _leaves(branch)


def _names() -> dict[str, str]:
    """By label, in small letters."""
    letters = {letter: _("The letter %(letter)s.", letter=letter.upper()) for letter in ascii_lowercase}
    numbers = {digit: _("The number %(digit)s.", digit=digit) for digit in digits}
    accented = {each: _(name, letter=_bare(each).upper()) for group, name in ACCENTS.items() for each in group}
    signs = {sign: _(name) for group, name in SIGNS.items() for sign in group}
    return letters | numbers | accented | signs | {label: letter_name(label) for label in SHAPES}


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def _keywords() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for picture in KEYWORDS:
        word = _(picture)
        letter = _bare(word[0]).lower()
        said = _("%(letter)s is for %(word)s.", letter=letter.upper(), word=word)
        found.setdefault(letter, {"picture": picture, "said": said})
    return found
