import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PLACES = {
    "inkcoach": "inkcoach",
    "school/inkcoach_school": "inkcoach_school",
    "authoring/inkcoach_authoring": "inkcoach_authoring",
    "worker/inkcoach_worker": "inkcoach_worker",
    "server/inkcoach_server": "inkcoach_server",
    "templates": "inkcoach_server/templates",
}


def test_the_wheel_holds_every_page_starter_translation_and_migration(tmp_path):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    wanted = {
        f"{inside}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, inside in PLACES.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
