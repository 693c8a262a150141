"""The languages. Each is a folder here, named by its code, with a `language.toml` and its .po files."""

from pathlib import Path

import msgspec

FOLDER = Path(__file__).parent
SOURCE = "en"  # the language of the texts in the code


class PageLanguage(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # as its speakers write it
    code_pages: tuple[str, ...] = ()  # of its teachers' class lists, where they are not Unicode; none: any that we read
    starters: dict[str, str] = {}  # what its classes are offered in place of a usual starter alphabet


LANGUAGES = {
    path.parent.name: msgspec.toml.decode(path.read_bytes(), type=PageLanguage)
    for path in sorted(FOLDER.glob("*/language.toml"))
}
