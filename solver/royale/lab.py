"""The testbeds: small problems with exact answers, run on the user's own parameters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from solver.common.errors import Refusal
from solver.common.text import quote
from solver.royale.clock import FULL_BAR
from solver.royale.decisions import Action, Solution
from solver.royale.games import OPENING_ELIXIR, CrownGame, PushGame, Score
from solver.royale.lanes import Offer, Split, best_split
from solver.royale.probes import Probe, Probing, greedy, optimal
from solver.royale.risk import Push
from solver.royale.zone import Interval

DEFAULT_CARDS = "4 9 6, 4 5 7, 4 3 5, 1 1 1"
DEFAULT_PROBES = "1 2 3 4, 1 2 5, 3 4 6"
MAX_CARDS = 8
MAX_PROBES = 8
MAX_SHOWN = 16
MAX_STEPS = 60
MAX_VALUE = 1000
AVERSIONS = tuple(hundredths / 100 for hundredths in range(-25, 76))


@dataclass(frozen=True)
class PushResult:
    push: Push
    aversion: float
    steps: int
    region: Interval | None
    value: float
    regions: dict[float, Interval | None]  # By lambda.


@dataclass(frozen=True)
class CrownsResult:
    steps: int
    chances: dict[int, list[float]]  # Of winning, by lead and then by steps left from 1.
    thresholds: dict[int, int | None]  # By lead.


@dataclass(frozen=True)
class LanesResult:
    chosen: Split
    by_budget: list[Split]


@dataclass(frozen=True)
class RevealResult:
    picks: int
    greedy: list[Probing]  # By the number of probes allowed, from 0.
    optimal: list[Probing]


Result = PushResult | CrownsResult | LanesResult | RevealResult


def run_push(push: Push, aversion: float, steps: int) -> PushResult:
    value = Solution(PushGame(push, aversion)).value(OPENING_ELIXIR, steps)
    regions = {each: push.region(each) for each in sorted({*AVERSIONS, aversion})}
    return PushResult(push, aversion, steps, push.region(aversion), value, regions)


def run_crowns(steps: int) -> CrownsResult:
    solution, leads = Solution(CrownGame()), (-1, 0, 1)

    def threshold(lead: int) -> int | None:
        bars = range(FULL_BAR + 1)
        return next(
            (e for e in bars if solution.action(Score(lead, e), steps) is Action.PUSH), None
        )

    def chances(lead: int) -> list[float]:
        return [solution.value(Score(lead, OPENING_ELIXIR), left) for left in range(1, steps + 1)]

    return CrownsResult(steps, {n: chances(n) for n in leads}, {n: threshold(n) for n in leads})


def run_lanes(offers: Sequence[Offer], budget: int) -> LanesResult:
    by_budget = [best_split(offers, each) for each in range(FULL_BAR + 1)]
    return LanesResult(by_budget[budget], by_budget)


def run_reveal(probes: Sequence[Probe], picks: int) -> RevealResult:
    """The utility is the number of cards seen."""
    picks, counts = min(picks, len(probes)), range(len(probes) + 1)
    return RevealResult(
        picks,
        [greedy(probes, len, count) for count in counts],
        [optimal(probes, len, count) for count in counts],
    )


def parse_offers(typed: str) -> tuple[Offer, ...]:
    """Cards as a cost, a left value and a right value each."""
    offers = []
    for words in _groups(typed, MAX_CARDS, "cards", DEFAULT_CARDS):
        try:
            cost, left, right = map(float, words)
        except ValueError:
            cost = left = right = 0
        if cost not in range(1, FULL_BAR + 1) or not all(
            abs(v) <= MAX_VALUE for v in (left, right)
        ):
            raise Refusal(
                f"I can't use {quote(' '.join(words))} as a card. Give a whole cost from 1 to 10, "
                f"then left and right values of up to {MAX_VALUE:,}, like {DEFAULT_CARDS}."
            )
        offers.append(Offer(int(cost), left, right))
    return tuple(offers)


def parse_probes(typed: str, chance: float) -> tuple[Probe, ...]:
    """Probes as the cards that each shows, all of them with `chance` and otherwise none."""
    groups = _groups(typed.lower(), MAX_PROBES, "probes", DEFAULT_PROBES)
    if len({word for words in groups for word in words}) > MAX_SHOWN:
        raise Refusal(f"The probes can show up to {MAX_SHOWN} different cards.")
    return tuple(
        Probe(f"probe {number}", ((chance, frozenset(words)), (1 - chance, frozenset())))
        for number, words in enumerate(groups, 1)
    )


def _groups(typed: str, most: int, what: str, example: str) -> list[list[str]]:
    """Read `1 2, 3 4`, `1,2; 3,4` or `(1, 2) (3, 4)`."""
    bracketed = re.findall(r"[({\[]([^(){}\[\]]*)[)}\]]", typed)
    parts = bracketed or re.split(r"[;|\n]" if re.search(r"[;|\n]", typed) else ",", typed)
    groups = [words for part in parts if (words := re.findall(r"[^\s,/]+", part.replace("−", "-")))]
    if not 0 < len(groups) <= most:
        raise Refusal(f"Give 1 to {most} {what}, like {example}.")
    return groups
