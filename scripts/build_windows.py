"""Build dist/Inkcoach and its ZIP: a folder for Windows that needs no Python and no internet.

It runs on any system that has micromamba, and uv: `scripts/install "[packaging]"`, then run it with .venv's Python.
Micromamba lays out conda-forge's Python with Microsoft's runtime, and uv installs the pinned wheels beside it. Nothing
is frozen, so numba finds the source of the kernels that it compiles, and a processor gets the code that suits it.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from install import ROOT
from uv import find_uv_bin

PYTHON = "3.12"
UNUSED = (
    *("conda-meta", "etc", "include", "libs", "Scripts", "Tools", "*.pdb", "Library/include", "Library/lib"),
    *("Library/bin/*.pdb", "Library/bin/*.exe", "Lib/site-packages/bin", "Lib/site-packages/scipy/**/tests"),
    *("Lib/site-packages/sklearn/**/tests", "Lib/site-packages/numba/**/tests", "Lib/site-packages/gevent/tests"),
    *("bin", "lib/python3.*"),  # pip, where a builder that is not Windows puts it
    "DLLs/_wmi.pyd",  # `platform` does without it, and under Wine it crashes
)


def add_python(python: Path) -> None:
    command = ["micromamba", "create", "--yes", "--quiet", "--always-copy", "--prefix", python, "--platform", "win-64"]
    command += ["--override-channels", "--channel", "conda-forge", f"python={PYTHON}"]
    subprocess.run(command, check=True)


def add_inkcoach(python: Path, scratch: str) -> None:
    subprocess.run([find_uv_bin(), "build", "--quiet", "--wheel", "--out-dir", scratch], cwd=ROOT, check=True)
    command = [find_uv_bin(), "pip", "install", "--quiet", "--link-mode", "copy", "--only-binary", ":all:"]
    command += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    command += ["--constraints", "constraints.txt", "--target", str(python / "Lib/site-packages")]
    subprocess.run([*command, *Path(scratch).glob("*.whl")], cwd=ROOT, check=True)
    for origin in python.glob("Lib/site-packages/inkcoach-*/direct_url.json"):
        origin.unlink()  # it names a folder of the builder's


def build(folder: Path) -> None:
    python = folder / "python"
    add_python(python)
    with TemporaryDirectory() as scratch:
        add_inkcoach(python, scratch)
    for path in [path for pattern in UNUSED for path in python.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    for empty in [path for path in python.iterdir() if path.is_dir() and not any(path.iterdir())]:
        empty.rmdir()  # Windows would take `lib` for `Lib`
    for name in ("Inkcoach.cmd", "LICENSE", "README.md"):
        shutil.copy(ROOT / name, folder)
    shutil.copytree(ROOT / "docs", folder / "docs")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "dist", help="where to put both (default: dist)")
    into = parser.parse_args().into.resolve()
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH.")
    if (into / "Inkcoach").exists():
        sys.exit(f"{into / 'Inkcoach'} exists. Delete it first.")
    build(into / "Inkcoach")
    print(shutil.make_archive(str(into / "Inkcoach-windows"), "zip", into, "Inkcoach"))
