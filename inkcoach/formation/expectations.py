"""A teacher's own standard for a letter, from the faults in writing that she has accepted and rejected."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import median
from typing import NamedTuple

# Ratios to the amounts that she has judged. They are a judgement, checked by benchmarks/standard.py.
LET_BE = 1.3  # what she accepts is let be, up to this times its usual amount;
ONCE = 0.5  # but one acceptance may be a slip, and widens by this power of that
NEARLY = 0.95  # what she rejects fails from just under its amount,
HABIT = 0.7  # and once she has rejected it twice, from this share of its usual amount;
LEAST = 0.9  # though never for what tidy letters show


class Expectations(NamedTuple):
    """By kind of note, in tolerances of the middle standard."""

    scales: Mapping[str, float]  # where a note is due, if not at 1
    limits: Mapping[str, float]  # where the letter fails


USUAL = Expectations({}, {})


def expectations(accepted: Iterable[tuple[str, float]], rejected: Iterable[tuple[str, float]]) -> Expectations:
    """Each is given as kinds of note with their amounts. Where she has said both, the more frequent word stands."""
    let_be, refused = _by_kind(accepted), _by_kind(rejected)
    scales, limits = {}, {}
    for kind, amounts in let_be.items():
        scales[kind] = (LET_BE * median(amounts)) ** (ONCE if len(amounts) == 1 else 1)
    for kind, amounts in refused.items():
        limit = max(min(NEARLY * min(amounts), median(amounts) * (HABIT if len(amounts) > 1 else 1)), LEAST)
        milder = [amount for amount in let_be.get(kind, ()) if amount < min(amounts)]
        if len(let_be.get(kind, ())) - len(milder) > len(amounts):
            continue
        limits[kind] = max(limit, (max(milder) + min(amounts)) / 2) if milder else limit
        scales[kind] = min(scales.get(kind, 1.0), limits[kind])
    return Expectations(scales, limits)


def _by_kind(faults: Iterable[tuple[str, float]]) -> dict[str, list[float]]:
    found = defaultdict(list)
    for kind, amount in faults:
        found[kind].append(amount)
    return found
