"""Amounts of a resource as people type them: 450k, 1,2M, 1 200 000, 60 lakh."""

import re

from solver.common.errors import Refusal
from solver.common.numerals import readings
from solver.common.text import quote

MAX_AMOUNT = 10**10

_SCALES = {
    **dict.fromkeys(("k", "thousand"), 10**3),
    **dict.fromkeys(("l", "lac", "lacs", "lakh", "lakhs"), 10**5),
    **dict.fromkeys(("m", "kk", "mil", "mill", "mio", "mln", "million", "millions"), 10**6),
    **dict.fromkeys(("cr", "crore", "crores"), 10**7),
    **dict.fromkeys(("b", "bn", "billion"), 10**9),
}
_SUFFIXES = ((10**9, "B"), (10**6, "M"), (10**3, "k"))
_AMOUNT = re.compile(r"\+?([\d.,'’_ ]{0,24}\d) ?([a-z]*)")


def parse_amount(typed: str) -> int:
    """Read a whole, non-negative amount. One that can be read two ways gets a question."""
    text = " ".join(typed.lower().split())
    if text.startswith(("-", "−")):
        raise Refusal(f"{quote(typed)} is negative. An amount is 0 or more.")
    match = _AMOUNT.fullmatch(text)
    if not match or (match[2] and match[2] not in _SCALES):
        raise _unreadable(typed)
    digits, scale = match[1], _SCALES.get(match[2], 1)

    values = [each * scale for each in readings(digits)]
    if not values:
        raise _unreadable(typed)
    if scale == 1:
        values = values[-1:]  # With no k or m, "1,200" is never one and a bit.

    possible = [int(each) for each in values if each % 1 == 0 and each <= MAX_AMOUNT]
    if len(possible) == 2:
        raise Refusal(f"Is {quote(typed)} {possible[0]:,} or {possible[1]:,}? Type it in full.")
    if possible:
        return possible[0]
    if min(values) > MAX_AMOUNT:
        raise Refusal(f"{quote(typed)} is too much. The most is {MAX_AMOUNT:,}.")
    raise Refusal(f"{quote(typed)} is not a whole amount. Did you leave out a k or an m?")


def short_amount(amount: float) -> str:
    """To three figures, as players write it: 9,500, 450k, 1.25M."""
    if amount < 10_000:
        return f"{round(amount):,}"
    rounded = float(f"{amount:.3g}")
    scale, suffix = next(pair for pair in _SUFFIXES if rounded >= pair[0])
    return f"{rounded / scale:g}{suffix}"


def _unreadable(typed: str) -> Refusal:
    return Refusal(f"I can't read {quote(typed)} as an amount. Try 450k, 1.2m or 1,200,000.")
