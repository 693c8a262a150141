import pytest

from inkcoach.errors import InkcoachError
from inkcoach_authoring.studio import alphabets
from inkcoach_school import children, classes, lessons
from inkcoach_school.errors import Refusal
from inkcoach_school.lessons import sums
from inkcoach_school.reports import next_lesson
from inkcoach_school.rosters import Entry
from inkcoach_school.tables.letters import Alphabet
from inkcoach_school.tables.people import Classroom, Teacher
from tests.support.filled import a_class, a_teacher, write


def test_a_lesson_closes_only_those_that_it_wholly_replaces(db):
    classroom, for_all = a_class(db, ["Emma", "Noah", "Tom"])
    emma, noah, tom = (child.id for child in classroom.children)

    def set_for(child_ids, **options):
        alphabet = db.get(Alphabet, for_all.alphabet_id)
        return lessons.set_lesson(db, classroom, alphabet, "letters", "2", child_ids=child_ids, **options)

    set_for([emma])
    boys, pair = set_for([noah, tom]), set_for([emma, noah])
    assert lessons.open_lessons(db, classroom.id) == [pair, boys, for_all]
    extra = set_for(None, replace=False)
    assert lessons.open_lessons(db, classroom.id) == [extra, pair, boys, for_all]
    assert [set_for(None)] == lessons.open_lessons(db, classroom.id)


def test_words_take_a_case_that_the_alphabet_has():
    assert lessons.checked_items("words", ["Cat", " act ", "CAT", ""], "ACT", [], None) == ["CAT", "ACT"]
    with pytest.raises(Refusal, match="second style lacks C, A, T"):
        lessons.checked_items("words", ["cat"], "ACT", [], "act")


def test_a_lesson_that_cannot_be_written_is_refused_and_closes_nothing(db):
    classroom, first = a_class(db, starter="print-upper", items="AB")
    capitals, digits = db.get(Alphabet, first.alphabet_id), alphabets.create(db, None, "Digits", "digits")
    stranger = a_class(db)[0].children[0]
    for kind, items, options, cause in [
        ("letters", "Aé", {}, "lacks é\\."),
        ("joined", ["cat", "café"], {}, r"lacks É \(café\)"),
        ("sums", ["6 + 6"], {}, r"lacks 1 2 \(6\+6\)"),
        ("words", ["cat"], {"second_alphabet": digits}, "second style lacks"),
        ("dictation", [" "], {"own_name": True}, "at least one thing"),
        ("letters", "A", {"child_ids": [stranger.id]}, "child of this class"),
        ("letters", "A", {"child_ids": []}, "child of this class"),
        ("letters", "A" * 201, {}, "at most 200"),
        ("letters", "A", {"ruling": "squares"}, "not one of the choices"),
        ("letters", "A", {"policy": {"leniency": float("nan")}}, "leniency"),
    ]:
        with pytest.raises((Refusal, InkcoachError), match=cause):
            lessons.set_lesson(db, classroom, capitals, kind, items, **options)
    with pytest.raises(Refusal, match="Monday"):
        lessons.set_lesson(db, classroom, digits, "words", [], weekday=True)
    assert lessons.open_lessons(db, classroom.id) == [first]


@pytest.mark.parametrize(
    ("typed", "stored", "answer"),
    [("3 + 4 = ?", "3+4", "7"), ("9 − 9", "9-9", "0"), ("6x7=42", "6×7", "42"), ("8 : 2", "8÷2", "4")],
)
def test_sums_are_read_as_teachers_type_them(typed, stored, answer):
    assert (sums.plain(typed), sums.answer(stored)) == (stored, answer)


@pytest.mark.parametrize("typed", ["2-3", "7/2", "1/0", "3+4=8", "three", "1+2+3"])
def test_a_sum_with_no_right_whole_answer_is_refused(typed):
    with pytest.raises(Refusal):
        sums.plain(typed)


def test_the_next_lesson_is_on_the_commonest_errors_or_else_on_new_letters(db):
    classroom, lesson = a_class(db, ["Emma", "Noah", "Tom", "Léa"])
    emma, noah, tom, _ = classroom.children

    def suggested():
        return next_lesson.next_lesson(db, classroom)[1:]

    assert next_lesson.next_lesson(db, classroom) is None
    write(db, lesson, tom, 3)
    assert suggested() == (["2", "3", "5"], [], True)
    for child, label in ((emma, "7"), (noah, "7"), (emma, "1")):
        write(db, lesson, child, 2, label=label, passed=False, hint="direction")
    assert suggested() == (["7", "1"], [emma.id, noah.id], False)
    write(db, lesson, tom, 2, label="7", passed=False, hint="mirrored")
    assert suggested() == (["7", "1"], [emma.id, noah.id, tom.id], True)


def test_a_colleague_may_use_only_the_alphabets_that_the_class_has_used(db):
    classroom, lesson = a_class(db)
    alphabets.create(db, classroom.teachers[0].id, "Not shared")
    colleague = classes.share(db, classroom, a_teacher(db).name.upper())
    assert [each.id for each in lessons.usable_alphabets(db, classroom.id, colleague.id)] == [lesson.alphabet_id]


def test_a_class_keeps_its_last_teacher(db):
    classroom, _ = a_class(db)
    founder, colleague = classroom.teachers[0], classes.share(db, classroom, a_teacher(db).name)
    classes.unshare(db, classroom, founder.id)
    db.commit()
    with pytest.raises(Refusal, match="needs a teacher"):
        classes.unshare(db, classroom, colleague.id)
    assert (classes.taught_by(db, founder.id), classes.taught_by(db, colleague.id)) == ([], [classroom])


def test_each_child_of_a_full_class_has_a_picture_of_her_own(db):
    classroom, _ = a_class(db)
    emma, noah = classroom.children
    children.give_picture(db, emma, "sun")
    assert (emma.picture, noah.picture) == ("sun", "cat")
    children.give_picture(db, emma, "pig")
    children.add(db, classroom, [Entry("Tom")] * 38)
    assert len({child.picture for child in classroom.children}) == 40
    with pytest.raises(Refusal, match="41 children"):
        children.add(db, classroom, [Entry("Léa")])


def test_the_demonstrations_alphabet_is_offered_to_no_other_class(db):
    classroom, lesson = a_class(db)
    alphabet = db.get(Alphabet, lesson.alphabet_id)
    db.add_all([teacher := Teacher(name="Ada", login="ada", password_hash=""), real := Classroom(name="Owls")])
    db.flush()
    alphabet.teacher_id = teacher.id
    assert lessons.usable_alphabets(db, real.id, teacher.id) == [alphabet]
    alphabet.simulated = True
    assert [lessons.usable_alphabets(db, each.id, teacher.id) for each in (classroom, real)] == [[alphabet], []]
