"""Letters that her alphabet lacks, ready to be added in one tap."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from inkcoach import starters
from inkcoach.ink.samples import Sample
from inkcoach.starters import files, lending
from inkcoach_authoring.studio import drawings
from inkcoach_school import lessons
from inkcoach_school.tables.letters import Alphabet


def lacking(db: Session, alphabet: Alphabet, labels: Iterable[str]) -> list[str]:
    drawn = set(lessons.labels_of(db, alphabet.id))
    return [label for label in dict.fromkeys(labels) if label not in drawn]


def of(db: Session, alphabet: Alphabet, labels: Iterable[str]) -> dict[str, list[Sample]]:
    """The forms of those of the labels that she has not drawn, and that a starter can lend or put together."""
    labels = lacking(db, alphabet, labels)
    own: dict[str, list[Sample]] = {}
    for row in drawings.rows(db, alphabet.id, {base for label in labels for base in _bases(label)}):
        own.setdefault(row.label, []).append(drawings.as_drawing(row))
    lines, style = drawings.guide_lines(db, alphabet.id), lending.lender(alphabet.starter, alphabet.joined)
    return {label: forms for label in labels if (forms := lending.lend(label, own, lines, style))}


def for_starter(name: str, labels: Iterable[str]) -> list[str]:
    """Those of the labels that a copy of the starter would be offered."""
    about = starters.about(name)
    style = lending.lender(name, about.joined)
    return [label for label in dict.fromkeys(labels) if lending.lend(label, {}, about.lines, style)]


def _bases(label: str) -> list[str]:
    """`ệ` is made from `ẹ`, and that from `e`."""
    base, mark = files.base_and_mark(label)
    return [base, *_bases(base)] if mark else []


def accept(db: Session, alphabet: Alphabet, labels: Iterable[str]) -> list[str]:
    """Add them as one change that she can undo, and give those that were added. Her own drawings stay as they are."""
    drawings.lock(db, alphabet)
    offered = of(db, alphabet, labels)
    drawings.add(db, alphabet, [form for forms in offered.values() for form in forms])
    return list(offered)


def by_group(db: Session, alphabet: Alphabet) -> dict[str, dict[str, list[Sample]]]:
    """All that the style nearest to hers has and she lacks: its `signs`, `capitals` and `small` letters."""
    style = lending.lender(alphabet.starter, alphabet.joined)
    groups: dict[str, dict[str, list[Sample]]] = {"signs": {}, "capitals": {}, "small": {}}
    for label, forms in of(db, alphabet, files.letters(style)).items():
        groups["capitals" if label.isupper() else "small" if label.islower() else "signs"][label] = forms
    return {group: offered for group, offered in groups.items() if offered}


def new_signs(alphabet: Alphabet, drawn: Iterable[str]) -> list[str]:
    """What her starter has gained since she copied it. A copy with a full stop or a digit is taken to be up to date."""
    drawn = set(drawn)
    if alphabet.starter not in starters.styles() or any(label == "." or label.isdigit() for label in drawn):
        return []
    return [label for label in files.letters(str(alphabet.starter)) if not label.isalpha() and label not in drawn]
