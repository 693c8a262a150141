import json

import pytest

from inkcoach_school.lessons import words
from inkcoach_school.plain_text import typed_letters

FRENCH = {"Accept": "application/json", "Accept-Language": "fr"}
DRAWING = {"label": "l", "strokes": [[[500, 200], [500, 700]]]}
PACK = {"format": "inkcoach-alphabet", "version": 1, "name": "Ours"}


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("cat dog sun\r\n", ["cat", "dog", "sun"]),
        ("\n cat dog \n\n", ["cat", "dog"]),
        ("ice cream\nsun\n", ["ice cream", "sun"]),
        ("ice cream,", ["ice cream"]),
        ("山，川", ["山", "川"]),
    ],
)
def test_a_stray_enter_does_not_change_what_her_words_are(text, items):
    def parted(text):
        return [item.strip() for item in words.split(text) if item.strip()]

    assert parted(text) == parted(words.typed(items)) == items


def test_commas_part_letters_unless_one_stands_alone():
    assert typed_letters("a, b,c ; . , ch\n") == ["a", "b", "c", ";", ".", ",", "ch"]


def test_no_librarys_words_reach_a_french_teacher(school):
    teacher = school.teacher()
    studio = teacher.post("/alphabets", {"name": "Ours"}, allow_redirects=False).headers["Location"]
    lessons = f"/classes/{school.classroom(teacher).id}/lessons"

    def file(content):
        return {"files": {"file": ("a.txt", content if isinstance(content, str) else json.dumps(content))}}

    for path, sent, said in [
        ("/alphabets/import", file("{oops"), "pas un fichier d’alphabet"),
        ("/alphabets/import", file(PACK), "pas un fichier d’alphabet"),
        ("/alphabets/import", file(PACK | {"drawings": [DRAWING | {"cuts": [[4, 4]]}]}), "Ce tracé est inutilisable"),
        ("/alphabets/import", file(PACK | {"drawings": [DRAWING | {"label": ""}]}), "caractères"),
        (f"{studio}/preview", file(json.dumps(DRAWING) + "\n{}"), "illisible à la ligne 2"),
        (f"{studio}/preview", file("<ink>\n\n<trace>1 x</trace></ink>"), "illisible à la ligne 3"),
        (f"{studio}/preview", file("<svg/>"), "pas un fichier de tracés"),
        (f"{studio}/preview", file(" "), "pas d’écriture"),
        (f"{studio}/drawings", {"json": DRAWING | {"strokes": [[[1, 1]]] * 5000}}, "trop d’encre"),
        (f"{studio}/drawings", {"json": {"label": "l"}}, "page"),
        (f"{studio}/change", {"data": {"no name": ""}}, "page"),
        (f"{studio}/settings", {"data": {}}, "page"),
        (lessons, {"data": {"kind": "words", "alphabet": "print", "words": "a" * 70}}, "trop long"),
    ]:
        answer = teacher.post(path, headers=FRENCH, **sent)
        text = answer.json()["message"] if "json" in answer.headers["Content-Type"] else answer.text
        assert (answer.ok, said in text) == (False, True), (path, text)
        assert "json" not in answer.headers["Content-Type"] or not {"the", "The", "is"} & set(text.split())
