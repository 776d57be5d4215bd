"""A score or an amount of elixir, as people type it."""

import re

from solver.common.errors import Refusal
from solver.common.text import quote
from solver.royale.data.clock import FULL_BAR
from solver.royale.data.crowns import Crowns
from solver.royale.data.interval import Interval

_NUMBER = r"(\d{1,2}(?:[.,]\d+)?)"


def parse_score(typed: str) -> Crowns:
    match = re.fullmatch(r"([0-3]) ?(?:[-–—:/, ]|to) ?([0-3])", " ".join(typed.lower().split()))
    if not match:
        raise Refusal(f"I can't read {quote(typed)} as a score. Give your crowns first, like 1-0.")
    return Crowns(int(match[1]), int(match[2]))


def parse_elixir(typed: str) -> Interval:
    match = re.fullmatch(
        rf"{_NUMBER}(?: ?(?:[-–—]|to|\.\.) ?{_NUMBER})?", " ".join(typed.lower().split())
    )
    ends = [float(end.replace(",", ".")) for end in match.groups() if end] if match else []
    if not ends or max(ends) > FULL_BAR:
        raise Refusal(f"I can't use {quote(typed)} as their elixir. Give 0 to 10, like 4 or 3-5.")
    return Interval(min(ends), max(ends))
