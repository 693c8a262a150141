import io
import json
import zipfile

from tests.support.programs import eventually
from tests.support.workbook import Pupil


def test_her_settings_follow_her_and_no_one_else_and_are_exported(school):
    teacher = school.teacher()
    classroom = school.classroom(teacher)
    school.lesson(classroom, school.alphabet(teacher, "digits"), "47", ruling="four")
    emma, noah = (Pupil(school.tablet(classroom), child) for child in classroom.children)
    path = f"/children/{emma.child.id}"
    assert teacher.post(f"{path}/settings", {"ruling": "squares"}).status_code == 400
    assert teacher.post(f"{path}/settings", {"ruling": "none", "help": "copy", "size": "small", "sound": "false"}).ok
    eventually(lambda: emma.socket.call("class", {})["children"][0]["size"] == "small")
    assert [emma.sit()[name] for name in ("ruling", "lines", "help")] == ["none", None, "copy"]
    assert [noah.sit()[name] for name in ("ruling", "help")] == ["four", "watch"]
    far_off_the_lines = [[[x / 3, y / 3] for x, y in stroke] for stroke in emma.model()]
    assert emma.write(far_off_the_lines)["verdict"]["hint"] is None
    about = json.loads(zipfile.ZipFile(io.BytesIO(teacher.get(f"{path}/export.zip").content)).read("about.json"))
    assert about["children"][0].items() >= {"ruling": "none", "help": "copy", "size": "small", "sound": False}.items()
    teacher.post(f"{path}/settings", {"ruling": ""})
    eventually(lambda: emma.sit()["ruling"] == "four")
