"""A language's texts, read from its .po files as they are."""

import io
from functools import cache

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from inkcoach_server.translations import FOLDER


@cache
def catalogue(language: str) -> Translations:
    merged = Translations()
    for path in sorted((FOLDER / language).glob("*.po")):
        compiled = io.BytesIO()
        write_mo(compiled, read_po(io.BytesIO(path.read_bytes()), locale=language))
        compiled.seek(0)
        part = Translations(compiled)
        merged.merge(part).plural = part.plural
    return merged
