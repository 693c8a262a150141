"""Wall time of the commands, start-up included: python -m benchmarks.commands INK.jsonl.gz, a file of labelled letters.

Each is run on a hundredth of the file, on a tenth and on all of it. A time is the median of three runs.
"""

import gzip
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.school import School


def seconds(*arguments: object) -> float:
    def once() -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "inkcoach_server", *map(str, arguments)], check=True, capture_output=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(3))


def until_healthy(folder: Path) -> float:
    with School(folder) as school:
        began = time.perf_counter()
        school.wait_for("/healthz", school.run("serve", "--demo", "--host", "127.0.0.1", "--port", school.port))
        return time.perf_counter() - began


def main() -> None:
    lines = gzip.decompress(Path(sys.argv[1]).read_bytes()).splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"--help: {seconds('--help'):.2f} s")
        print(f"serve, until /healthz: {statistics.median(until_healthy(folder / str(k)) for k in range(3)):.2f} s")
        (roster := folder / "class.csv").write_text("Prénom;Groupe\n" + "Zoë;A\n" * 30, "cp1252")
        print(f"roster check, 30 names: {seconds('roster', 'check', roster):.2f} s")
        ink, model = folder / "ink.jsonl", folder / "ink.model"
        for every in (100, 10, 1):
            ink.write_bytes(b"".join(lines[::every]))
            runs = [("convert", ink), ("train", ink, "--output", model), ("grade", model, ink)]
            print(f"{len(lines[::every]):,} letters:", ", ".join(f"{run[0]} {seconds(*run):.2f} s" for run in runs))


if __name__ == "__main__":
    main()
