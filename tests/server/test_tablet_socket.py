from tests.support.workbook import SCRIBBLE, Pupil


def test_smoke(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    school.lesson(classroom, school.alphabet(teacher), "LT")
    pupil = Pupil(school.tablet(classroom), classroom.children[0])
    print(pupil.socket.call("class"))
    print(pupil.socket.call("stroke", {"exercise": pupil.exercise, "strokes": pupil.model()}))
    for ink in [SCRIBBLE]*3+[None]*12:
        print(pupil.asked, pupil.write(ink)["verdict"])
    m = pupil.message(SCRIBBLE)
    assert pupil.socket.call("attempt", m) == pupil.socket.call("attempt", m)
