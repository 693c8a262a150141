"""The sums that a lesson can ask."""

import operator
import re

from inkcoach_school.errors import N_, Refusal
from inkcoach_school.plain_text import BREAK

_SIGNS = str.maketrans("−–xX*·/:", "--××××÷÷")
_OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "÷": operator.truediv}
_SUM = re.compile(r"([0-9]{1,3})([-+×÷])([0-9]{1,3})(?:=([0-9]{1,6})|=?[?_.…]*)")


def _solved(text: str) -> tuple[str, str]:
    found = _SUM.fullmatch("".join(text.split()).translate(_SIGNS))
    if found is None:
        raise Refusal(N_("“%(sum)s” is not a sum such as 3 + 4, 9 - 2, 2 × 3 or 8 ÷ 2."), sum=text[:40])
    first, sign, second = int(found[1]), found[2], int(found[3])
    result = _OPERATIONS[sign](first, second) if second or sign != "÷" else -1
    if result < 0 or result % 1:
        raise Refusal(N_("The answer to %(sum)s must be a whole number, zero or more."), sum=text)
    if found[4] and int(found[4]) != result:
        raise Refusal(N_("The answer given in %(sum)s is not right."), sum=text)
    return f"{first}{sign}{second}", str(int(result))


def plain(text: str) -> str:
    """As a lesson stores it: `3+4` for `3 + 4 = ?`."""
    return _solved(text)[0]


def answer(text: str) -> str:
    return _solved(text)[1]


def split(text: str) -> list[str]:
    """A space parts two sums only where one ends and a number follows."""
    return re.split(rf"{BREAK}|(?<=[\d?])\s+(?=\d)", text)
