"""The names of the measures of a fit, in the order that the kernels write them and the network reads them."""

from itertools import product

MOMENTS = ("start", "affine", "bent")  # before the fit, after the affine map, and after bending
WAYS = ("known to attempt", "attempt to known")
OF_A_SIDE = (
    *("mean gap", "turning", "misfit", "worst point", "worst stretch", "widest gap", "share far off"),
    *("unlike tips", "worst tip", "loose end", "leaps"),
)
OF_THE_MAP = (
    *("widening", "heightening", "shear across", "shear down", "rotation", "mean bend", "most bend", "uneven cover"),
    *("log length ratio", "log known length", "skew", "area ratio"),
)
OF_THE_SUMMARIES = (
    *("key distance", "outline distance", "known sureness", "attempt sureness"),
    *("unlike wideness", "known wideness", "marks lost", "marks added"),
)
NAMES = (
    *map(", ".join, product(MOMENTS, WAYS, OF_A_SIDE)),
    *OF_THE_MAP,
    *map(", ".join, product(("chain",), WAYS, ("mean", "root"))),
    *OF_THE_SUMMARIES,
)
COUNT, SIDE = len(NAMES), len(OF_A_SIDE)
CHAINS, SUMMARIES = NAMES.index("chain, known to attempt, mean"), NAMES.index(OF_THE_SUMMARIES[0])


def both_ways(moment: str, name: str) -> list[int]:
    """The places of a measure that is taken from each trace to the other."""
    return [NAMES.index(f"{moment}, {way}, {name}") for way in WAYS]
