"""Whom each player should attack next, and who should wait for the clean-up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from solver.clans.war.attack_flow import AttackFlow
from solver.clans.war.board import Board, board_of
from solver.clans.war.forecast import RUNS, play_out
from solver.clans.war.odds import fitted_odds
from solver.clans.war.skills import learn_skills
from solver.clans.war.state import Result, War

# A smaller share of a base's next attack is not rounded up to a call.
_WORTH_CALLING = 0.3
_WHOLE = 1 - 1e-6


@dataclass(frozen=True)
class Target:
    # Places on the map, from 0.
    attacker: int
    base: int
    three_star_chance: float
    pinned: bool = False


@dataclass(frozen=True)
class WarPlan:
    targets: tuple[Target, ...]
    # Those who keep their attack, each with the base to take if they cannot wait.
    waiting: tuple[Target, ...]
    # At the war's end, if every attack is used.
    expected_stars: float


def plan_war(
    war: War, history: Sequence[Result], pins: tuple[tuple[str, str], ...], last_call: bool
) -> WarPlan:
    """`pins` pairs an attacker's tag with a base's. At the `last_call`, nobody is told to wait."""
    odds = fitted_odds()
    board = board_of(war, learn_skills([*history, *war.results()], odds), odds)
    ours, theirs = ([each.tag for each in side.warriors] for side in (war.ours, war.theirs))
    gains = _gains(board)
    places = ((ours.index(a), theirs.index(b)) for a, b in pins if a in ours and b in theirs)
    pinned = {who: where for who, where in places if gains[who, where] > 0}
    calls, waiting = choose_targets(board, pinned)
    if last_call:
        calls, waiting = calls | waiting, {}
    stars, _ = play_out(board, calls, np.ones(2 * RUNS), np.random.default_rng(0))

    def described(chosen: Mapping[int, int]) -> tuple[Target, ...]:
        return tuple(
            Target(who, where, float(board.chances[who, where, 3]), who in pinned)
            for who, where in sorted(chosen.items())
        )

    return WarPlan(described(calls), described(waiting), float(stars.mean()))


def choose_targets(
    board: Board, pinned: Mapping[int, int]
) -> tuple[dict[int, int], dict[int, int]]:
    """Bases by attacker: the attacks to make now, and where the others would do most good.

    The linear program's largest shares become calls, and it is solved again around them.
    """
    gains = _gains(board)
    if not gains.any():
        return {}, {}
    flow = AttackFlow(board)
    calls: dict[int, int] = {}
    fixing = list(pinned.items())
    while True:
        for who, where in fixing:
            if who not in calls and where not in calls.values():
                calls[who] = where
                flow.call(who, where)
        now, later = flow.solve()
        now[list(calls)] = 0
        if now.max() < (_WORTH_CALLING if calls else 1e-9):
            break
        fixing = [(int(who), int(where)) for who, where in np.argwhere(now >= _WHOLE)]
        fixing = fixing or [divmod(int(now.argmax()), len(board.stars))]
    # A player whom the program has no use for still has a base that suits them best.
    fallbacks = np.where(gains > 0, now + later + gains * 1e-3, -1).argmax(axis=1)
    waiting = {int(who): int(fallbacks[who]) for who in np.flatnonzero(gains.any(axis=1))}
    return calls, {who: where for who, where in waiting.items() if who not in calls}


def _gains(board: Board) -> np.ndarray:
    """The stars that each attack would add now: none where it cannot be made."""
    gains: np.ndarray = board.gains[:, np.arange(len(board.stars)), board.stars]
    return np.where(board.tried | (board.attacks_left == 0)[:, None], 0, gains)
