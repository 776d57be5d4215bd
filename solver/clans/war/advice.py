"""Whom each player should attack next, who should wait, and the chance to win."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solver.clans.war.odds import fitted_odds
from solver.clans.war.skills import learn_skills
from solver.clans.war.state import LAG_SECONDS, Phase, Result, War
from solver.common.durations import DAY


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
    war: War, history: Sequence[Result], pins: tuple[tuple[str, str], ...], last_call: bool = False
) -> WarPlan:
    """`pins` pairs an attacker's tag with a base's. No base is called twice.

    At the `last_call`, a player waits only behind someone else's call on their base.
    """
    from solver.clans.war.planning.board import board_of
    from solver.clans.war.planning.simulation import expected_stars
    from solver.clans.war.planning.targets import choose_targets

    odds = fitted_odds()
    board = board_of(war, learn_skills([*history, *war.results()], odds), odds)
    ours, theirs = ([each.tag for each in side.warriors] for side in (war.ours, war.theirs))
    gains = board.gains_now
    places = ((ours.index(a), theirs.index(b)) for a, b in pins if a in ours and b in theirs)
    pinned = {who: where for who, where in places if gains[who, where] > 0}
    calls, waiting = choose_targets(board, pinned)
    for who, where in list(waiting.items()) if last_call else ():
        if where not in calls.values():
            calls[who] = waiting.pop(who)

    def described(chosen: Mapping[int, int]) -> tuple[Target, ...]:
        return tuple(
            Target(who, where, float(board.chances[who, where, 3]), who in pinned)
            for who, where in sorted(chosen.items())
        )

    return WarPlan(described(calls), described(waiting), expected_stars(board, calls))


def win_chance(war: War, history: Sequence[Result], seconds_left: int | None) -> float:
    """A draw counts as half. With no time given, a battle day is taken to be half over."""
    from solver.clans.war.planning.simulation import share_won

    if war.phase is Phase.ENDED:
        ours, theirs = war.score(), war.turned().score()
        return 0.5 if ours == theirs else float(ours > theirs)
    # The reply lacks the last few minutes' attacks, so that time counts as still to come.
    day_left = 0.5 if seconds_left is None else min((seconds_left + LAG_SECONDS) / DAY, 1)
    skills = learn_skills([*history, *war.results()], fitted_odds())
    return share_won(war, skills, fitted_odds(), day_left if war.phase is Phase.BATTLE else 1)
