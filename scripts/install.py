"""Make .venv and install this checkout into it, with the extras given as "[dev]". Does nothing when it is up to date.

Without extras it also puts `inkcoach` on the PATH and, on Linux, in the menu. PYTHON names the Python to use.
This file runs on Python 3.8, so that an old one can find a newer.
"""

from __future__ import annotations

import os
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The Pythons for which every pinned library has a wheel. scripts/check_wheels.py holds this table to the truth.
USUAL = ("3.11", "3.12", "3.13", "3.14")
NARROWER = {"Intel Mac": USUAL[:-1], "Windows on Arm": USUAL[1:]}
DESCRIBE = """
import platform, sys, sysconfig
intel_mac = sys.platform == "darwin" and platform.machine() == "x86_64"
print("%d.%d" % sys.version_info[:2] + ("t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""))
print("Intel Mac" if intel_mac else "Windows on Arm" if sysconfig.get_platform() == "win-arm64" else "computer")
"""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def objection(python: list[str]) -> str | None:
    """Why this Python will not do, or None."""
    try:
        found = subprocess.run([*python, "-c", DESCRIBE], capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return f"{python[0]} does not run."
    version, computer = found.stdout.splitlines()[-2:]
    versions = NARROWER.get(computer, USUAL)
    if version in versions:
        return None
    return f"On this {computer} Inkcoach needs Python {versions[0]} to {versions[-1]}, and found {version}."


def suitable_python() -> list[str]:
    chosen = os.environ.get("PYTHON")
    others = [["py", f"-{version}"] if os.name == "nt" else [f"python{version}"] for version in reversed(USUAL)]
    candidates = [[chosen]] if chosen else [[sys.executable], *others]
    for python in candidates:
        if not objection(python):
            return python
    sys.exit(f"{objection(candidates[0])} Install 3.13 beside it, from python.org, and start again.")


def make_venv() -> None:
    """One from a Python that does not suit, or has gone, or that was left half made, is made again."""
    pip = [str(PYTHON), "-m", "pip", "--version"]
    if objection([str(PYTHON)]) or subprocess.run(pip, capture_output=True).returncode:
        run([*suitable_python(), "-m", "venv", "--clear", str(VENV)], "Python could not make .venv.")


def run(command: list[str], failure: str) -> None:
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"{failure} The reason is above.")


def link_command() -> None:
    command = VENV / "bin/inkcoach"
    usual = [Path.home() / ".local/bin", Path.home() / "bin", Path("/opt/homebrew/bin"), Path("/usr/local/bin")]
    on_path = [folder for folder in usual if str(folder) in os.get_exec_path() and os.access(folder, os.W_OK)]
    link = (on_path or usual)[0] / "inkcoach"
    if link.is_symlink() and os.readlink(link).endswith("/.venv/bin/inkcoach"):  # noqa: PTH115
        link.unlink()  # ours, of this checkout or an earlier one
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(command)
    say(f"The `inkcoach` command is {link}.")
    if str(link.parent) not in os.get_exec_path():
        say(f'To type it by name, add this line to your shell\'s profile: export PATH="{link.parent}:$PATH"')


def add_to_menu() -> None:
    entry = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "applications/inkcoach.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text(
        "[Desktop Entry]\nType=Application\nName=Inkcoach\nCategories=Education;\nTerminal=true\n"
        f"Path={ROOT}\nExec=sh ./Inkcoach.command\nIcon={ROOT}/server/inkcoach_server/static/logo.svg\n",
        "utf-8",
    )


def add_shortcuts() -> None:
    """On Windows, Inkcoach.cmd is both the command and the launcher."""
    for add in {"win32": [], "darwin": [link_command]}.get(sys.platform, [link_command, add_to_menu]):
        try:
            add()
        except OSError as error:
            say(f"Could not write {error.filename2 or error.filename}: {error.strerror}. Inkcoach runs without it.")


def main(extras: str = "") -> None:
    stamp = VENV / f"installed{extras.replace('[', '-').rstrip(']')}"
    listed = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    wanted = str(zlib.crc32(b"\n".join(listed)))
    if stamp.exists() and stamp.read_text() == wanted and not objection([str(PYTHON)]):
        return
    make_venv()
    say("Installing Inkcoach into .venv. This takes a minute or two, once, and needs the internet.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run([*pip, "--constraint", "constraints.txt", "--editable", f".{extras}"], "The libraries were not installed.")
    if not extras:
        add_shortcuts()
    stamp.write_text(wanted)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("The install was stopped. Start again to finish it.")
