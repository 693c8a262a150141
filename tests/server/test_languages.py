import re
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from inkcoach import starters
from inkcoach_server.translations import FOLDER, LANGUAGES, SOURCE

ROOT = Path(__file__).parents[2]
READERS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


@pytest.fixture(scope="module")
def used():
    folders = ["school", "authoring", "worker", "server", "templates"]
    options = {"**.html": {"silent": "false"}}
    found = (each for folder in folders for each in extract_from_dir(ROOT / folder, READERS, options, DEFAULT_KEYWORDS))
    return {text: path for path, _, text, _, _ in found}


@pytest.fixture(scope="module", params=sorted(LANGUAGES.keys() - {SOURCE}))
def messages(request):
    catalogues = [read_po(path.open("rb"), request.param) for path in (FOLDER / request.param).glob("*.po")]
    return [message for catalogue in catalogues for message in catalogue if message.id]


def test_a_language_names_starters_that_exist():
    named = {name for language in LANGUAGES.values() for pair in language.starters.items() for name in pair}
    assert {"print-french"} <= named <= set(starters.names())


def test_every_text_has_a_translation(used, messages):
    translated = {message.id for message in messages if message.string and all(message.string)}
    assert [f"{path}: {text}" for text, path in used.items() if text not in translated] == []


def test_no_translation_is_left_over(used, messages):
    assert [message.id for message in messages if message.id not in used] == []


def test_a_text_is_translated_one_way(messages):
    last = {message.id: message.string for message in messages}
    assert [message.id for message in messages if message.string != last[message.id]] == []


def test_translations_keep_their_places(messages):
    def places(text):
        return set(re.findall(r"%\(\w+\)", str(text)))

    assert [message.id for message in messages if places(message.id) != places(message.string)] == []


def test_pages_follow_the_browser_until_the_teacher_chooses(school):
    visitor = school.stranger()
    visitor.headers["Accept-Language"] = "fr-CA,fr;q=0.9"
    assert "Mot de passe" in visitor.get("/sign-in").text
    visitor.get("/language/en", allow_redirects=False)
    assert "Mot de passe" not in visitor.get("/sign-in").text
