"""Words as a teacher types them, and as an alphabet can write them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from babel.dates import get_day_names

from inkcoach.reading import MissingLettersError, spell
from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import BREAK

MAX_TOPIC = 120  # characters: a question that a child can keep in mind
# Keyboards and word processors put these in by themselves.
PLAIN_SIGNS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "…": "..."})


def split(text: str) -> list[str]:
    """Items are parted by lines or commas. On a single line without commas, spaces part them."""
    return re.split(BREAK, text) if re.search(BREAK, text.strip()) else text.split()


def typed(items: Sequence[str]) -> str:
    """The text that gives these items. A comma after a lone phrase keeps it whole."""
    return f"{items[0]}," if len(items) == 1 and " " in items[0] else "".join(f"{item}\n" for item in items)


def topic(text: str, _labels: Collection[str]) -> str:
    if len(text) > MAX_TOPIC:
        raise Refusal(N_("“%(topic)s…” is too long: keep to %(most)s characters."), topic=text[:30], most=MAX_TOPIC)
    return text


def weekdays(language: str) -> list[str]:
    """Monday first."""
    names = get_day_names("wide", "stand-alone", language)
    return [names[day] for day in range(7)]


def as_written(word: str, labels: Collection[str]) -> str:
    """The word in a case that the alphabet has, or MissingLettersError with the fewest letters that it would need."""
    failures, plain = [], word.translate(PLAIN_SIGNS)
    for cased in dict.fromkeys((word, plain, plain.upper(), plain.lower())):
        try:
            spell(cased, labels)
        except MissingLettersError as failure:
            failures.append(failure)
        else:
            return cased
    raise min(failures, key=lambda failure: len(failure.missing))


def only_capitals(labels: Collection[str]) -> bool:
    return any(map(str.isupper, labels)) and not any(map(str.islower, labels))


def as_meant(text: str, labels: Collection[str]) -> str:
    """As she typed it, whatever letters that takes; but in capitals for an alphabet that has nothing else."""
    text = "".join(sign if sign in labels else sign.translate(PLAIN_SIGNS) for sign in text)
    return text.upper() if only_capitals(labels) else text


def lacking(words: Iterable[str], labels: Collection[str]) -> dict[str, list[str]]:
    """Each word that the alphabet cannot write, with the letters that it would need."""
    found = {}
    for word in words:
        try:
            as_written(word, labels)
        except MissingLettersError as failure:
            found[word] = failure.missing
    return found


def listing(missing: Mapping[str, list[str]]) -> str:
    """`é (été), Ë (Zoë)`"""
    return ", ".join(
        word if letters == [word] else f"{' '.join(letters)} ({word})" for word, letters in missing.items()
    )
