"""Check that every pinned library has a wheel, for each computer and Python that install.py accepts.

It asks the package index, and needs uv: `scripts/install "[packaging]"`, then run it with .venv's Python.
"""

import os
import subprocess
import sys

from install import NARROWER, ROOT, USUAL
from uv import find_uv_bin

PLATFORMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on Arm": "aarch64-pc-windows-msvc",
    "Intel Mac": "x86_64-apple-darwin",
    "Apple silicon Mac": "aarch64-apple-darwin",
    "Linux": "x86_64-manylinux_2_28",
    "Linux on Arm": "aarch64-manylinux_2_28",
}
OLDEST_MACOS = "12.0"


def resolves(computer: str, version: str) -> bool:
    command = [find_uv_bin(), "pip", "compile", "--quiet", "pyproject.toml", "--constraints", "constraints.txt"]
    command += ["--only-binary", ":all:", "--python-platform", PLATFORMS[computer], "--python-version", version]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    found = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL).returncode == 0
    print(f"{computer}, Python {version}: {'every wheel is there' if found else 'A WHEEL IS MISSING'}", flush=True)
    return found


if __name__ == "__main__":
    results = [resolves(computer, version) for computer in PLATFORMS for version in NARROWER.get(computer, USUAL)]
    sys.exit(not all(results))
