"""A score or an amount of elixir, as people type it."""

import re

from solver.common.errors import Refusal
from solver.common.numerals import readings
from solver.common.text import quote
from solver.royale.data.clock import FULL_BAR
from solver.royale.data.crowns import ALL_CROWNS, Crowns
from solver.royale.data.interval import Interval


def parse_score(typed: str) -> Crowns:
    match = re.fullmatch(r"([0-3]) ?(?:[-–—:/, ]|to) ?([0-3])", " ".join(typed.lower().split()))
    if not match:
        raise Refusal(f"I can't read {quote(typed)} as a score. Give your crowns first, like 1-0.")
    crowns = Crowns(int(match[1]), int(match[2]))
    if min(crowns) == ALL_CROWNS:
        raise Refusal(
            "A score can't be 3–3, since the match ends as soon as one side has three crowns."
        )
    return crowns


def parse_elixir(typed: str) -> Interval:
    """A number or a range."""
    ends = [readings(end) for end in re.split(r"[-–—]|to|\.\.", typed.lower())]
    if len(ends) > 2 or not all(end and end[0] <= FULL_BAR for end in ends):
        raise Refusal(f"I can't use {quote(typed)} as their elixir. Give 0 to 10, like 4 or 3-5.")
    return Interval(*sorted([float(ends[0][0]), float(ends[-1][0])]))
