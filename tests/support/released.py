"""What each release stored: the same made-up class, Ms Lee's Bluebells, made afresh with that release."""

from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parents[1] / "released").iterdir())


def each_release(holding="inkcoach.db"):
    found = [release for release in RELEASES if (release / holding).exists()]
    assert found
    return pytest.mark.parametrize("release", found, ids=lambda folder: folder.name)
