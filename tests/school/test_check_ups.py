import io
import zipfile

import pytest
from sqlalchemy import delete

from inkcoach_school import lessons
from inkcoach_school.errors import Refusal
from inkcoach_school.privacy import export, retention
from inkcoach_school.progression.marking import policy_of
from inkcoach_school.reports import check_ups, record
from inkcoach_school.tables.check_ups import Remark
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Child
from inkcoach_school.tables.work import Attempt
from tests.support.filled import a_class, write

LINES = [200, 450, 700, 950]
MISSED = {"passed": False, "shape": 0.1, "lines": LINES}


def a_check_up(db):
    classroom, lesson = a_class(db, starter="print-lower", items="o")
    alphabet = db.get(Alphabet, lesson.alphabet_id)
    return classroom, lesson, alphabet, check_ups.set_check_up(db, classroom, alphabet, list("abdegks"), "my cat")


def test_a_check_up_comes_first_closes_only_an_earlier_one_and_sets_no_rules_for_later_lessons(db):
    classroom, lesson, alphabet, first = a_check_up(db)
    catch_up = check_ups.set_check_up(db, classroom, alphabet, ["a"], child_ids=[classroom.children[0].id])
    assert lessons.open_lessons(db, classroom.id) == [catch_up.letters, first.letters, first.words, lesson]
    again = check_ups.set_check_up(db, classroom, alphabet, ["a"])
    assert lessons.open_lessons(db, classroom.id) == [again.letters, lesson]
    assert lessons.latest(db, classroom.id) is lesson
    assert policy_of(again.letters, "right", Child(standard="starting")).standard == "forming"
    with pytest.raises(Refusal, match="lacks é"):
        check_ups.set_check_up(db, classroom, alphabet, ["é"])


def test_the_record_says_what_her_first_tries_showed_as_the_teacher_judged_them(db):
    classroom, _, _, check_up = a_check_up(db)
    emma, noah = classroom.children
    for label, fields in [
        ("a", {"noted": "gap big"}),
        ("a", MISSED),
        ("b", MISSED | {"hint": "other-letter", "written": "d"}),
        ("d", {"passed": False, "direction": False, "noted": "floats"}),
        ("e", MISSED | {"hint": "mirrored", "overruled": True}),
        ("g", MISSED | {"hint": "shape"}),
        ("k", {"lines": None}),
        ("s", MISSED | {"hint": "mirrored"}),
    ]:
        write(db, check_up.letters, emma, label=label, **{"lines": LINES} | fields)
    write(db, check_up.words, emma, kind="word", noted="no-space", **MISSED)
    write(db, check_up.words, emma, label="m", whole_uid="cut out", noted="small")
    (result,) = record.results(db, emma.id, [check_up])
    assert (result.readable, result.reversed, result.not_yet) == ([*"adek"], [*"bs"], ["g"])
    assert (result.made_otherwise, result.seconds) == (["d"], 0.4)
    assert [result.aspect(group) for group in ("form", "size", "place", "spacing")] == [
        (4, 3, {"gap": ["a"]}),
        (3, 2, {"big": ["a"]}),
        (3, 2, {"floats": ["d"]}),
        (1, 0, {"no-space": ["my cat"]}),
    ]
    assert record.results(db, noah.id, [check_up]) == []


def test_a_remark_is_exported_with_the_child_and_goes_with_her_ink(db, records):
    classroom, _, _, check_up = a_check_up(db)
    emma, noah = classroom.children
    for child in (emma, noah):
        check_ups.remark(db, child.id, check_up.id, f"{child.name} was tired.")
        write(db, check_up.letters, child)
    hers = zipfile.ZipFile(io.BytesIO(b"".join(export.of_child(records, emma)))).read("remarks.jsonl")
    assert (b"Emma was tired" in hers, b"Noah" in hers) == (True, False)
    db.execute(delete(Attempt).filter_by(child_id=emma.id))
    retention.forget_remarks(db, classroom.id)
    assert [each.child_id for each in db.query(Remark)] == [noah.id]
    db.execute(delete(Child).filter_by(id=noah.id))
    assert db.query(Remark).count() == 0
