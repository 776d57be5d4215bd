"""Play the look-ahead policy against simple rules on the testbeds, with 95% intervals.

    python benchmarks/royale_policy.py [--matches 10000] [--seed 1]

Every policy meets the same luck in each match, so a loss is a mean of paired differences.
"""

import argparse
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from random import Random
from statistics import fmean, stdev
from typing import TypeVar

from solver.royale.advice.caution import crown_aversion, even_game, win_chance
from solver.royale.data.clock import FULL_BAR
from solver.royale.testbeds.decisions import Action, Process, S, Solution, best_action
from solver.royale.testbeds.games import (
    STARTING_ELIXIR,
    STEPS,
    CrownGame,
    CrownState,
    PushGame,
    refill,
)
from solver.royale.testbeds.risk import Payoff, mean_variance

T = TypeVar("T")
Play = Callable[[Random], float]
PUSH = Payoff()


def report(title: str, policies: Mapping[str, Play], matches: int, seed: int) -> None:
    """The first policy is the one that losses are measured from."""

    def interval(sample: Sequence[float]) -> str:
        return f"{fmean(sample):7.3f} ± {1.96 * stdev(sample) / math.sqrt(len(sample)):.3f}"

    results = {
        name: [play(Random(seed * matches + number)) for number in range(matches)]
        for name, play in policies.items()
    }
    best = next(iter(results.values()))
    print(f"\n{title}\n{'':34}{'result':>15}{'loss':>17}")
    for name, sample in results.items():
        losses = [top - each for top, each in zip(best, sample, strict=True)]
        print(f"{name:34}{interval(sample)}  {interval(losses)}")


def draw(random: Random, outcomes: Sequence[T], chances: Sequence[float]) -> T:
    return random.choices(outcomes, chances)[0]


def play_out(game: Process[S], state: S, wants: Callable[[S, int], bool], random: Random) -> float:
    """One match, in which the policy pushes whenever it wants to and can."""
    total = 0.0
    for steps in range(STEPS, 0, -1):
        moves = game.moves(state, steps)
        outcomes = moves[
            Action.PUSH if Action.PUSH in moves and wants(state, steps) else Action.HOLD
        ]
        _, reward, state = draw(random, outcomes, [chance for chance, _, _ in outcomes])
        total += reward
    return total + game.final(state)


def push_policies(aversion: float) -> dict[str, Play]:
    """The reward is already net of risk, so this testbed has no luck in it."""
    game = PushGame(PUSH, aversion)
    solution = Solution(game)

    @cache
    def mu(steps: int) -> float:
        return (solution.value(FULL_BAR, steps) - solution.value(0, steps)) / FULL_BAR

    def look_ahead(elixir: int, steps: int) -> bool:
        given_up = refill(elixir) - refill(elixir - PUSH.cost)
        return PUSH.reward(elixir, aversion) > mu(steps - 1) * given_up

    rules: dict[str, Callable[[int, int], bool]] = {
        "optimal": lambda elixir, steps: solution.action(elixir, steps) is Action.PUSH,
        "look-ahead": look_ahead,
        "push at 10": lambda elixir, _: elixir == FULL_BAR,
        "always push": lambda *_: True,
    }
    return {name: partial(play_out, game, STARTING_ELIXIR, rule) for name, rule in rules.items()}


def crown_policies(game: CrownGame, lead: int) -> dict[str, Play]:
    """The look-ahead knows only lambda and mu for each lead and clock, not the whole solution."""
    solution = Solution(game)

    @cache
    def dial(lead: int, steps: int) -> tuple[float, float]:
        crown = (win_chance(solution, lead + 1, steps) - win_chance(solution, lead - 1, steps)) / 2
        full, empty = (solution.value(CrownState(lead, elixir), steps) for elixir in (FULL_BAR, 0))
        return crown_aversion(solution, lead, steps), (full - empty) / FULL_BAR / (crown or 1)

    def look_ahead(state: CrownState, steps: int, *, risk_dial: bool = True) -> bool:
        aversion, mu = dial(state.lead, steps - 1)
        values = {
            action: mean_variance(
                [(p, after.lead) for p, _, after in outcomes], aversion * risk_dial
            )
            + mu * outcomes[0][2].elixir
            for action, outcomes in game.moves(state, steps).items()
        }
        return best_action(values) is Action.PUSH

    rules: dict[str, Callable[[CrownState, int], bool]] = {
        "optimal": lambda state, steps: solution.action(state, steps) is Action.PUSH,
        "look-ahead": cache(look_ahead),
        "look-ahead, risk dial off": cache(partial(look_ahead, risk_dial=False)),
        "push at 10": lambda state, _: state.elixir == FULL_BAR,
        "always push": lambda *_: True,
    }
    start = CrownState(lead, STARTING_ELIXIR)
    return {name: partial(play_out, game, start, rule) for name, rule in rules.items()}


# The push testbed against a hidden bar. They play a card at random, I see only some of those
# plays, and a push pays more when they cannot answer it.
Belief = tuple[float, ...]  # The chance of each amount of their elixir.
THEY_PLAY, I_SEE_IT, ANSWER_COST, UNANSWERED, ANSWERED = 0.4, 0.7, 4, 4, -3
BARS = range(FULL_BAR + 1)


def certain(elixir: int) -> Belief:
    return tuple(float(each == elixir) for each in BARS)


def their_turns(elixir: int) -> list[tuple[float, bool, int]]:
    """A chance, whether I see a play, and their next elixir."""
    if elixir < ANSWER_COST:
        return [(1, False, refill(elixir))]
    spent = refill(elixir - ANSWER_COST)
    seen, unseen = THEY_PLAY * I_SEE_IT, THEY_PLAY * (1 - I_SEE_IT)
    return [(seen, True, spent), (unseen, False, spent), (1 - THEY_PLAY, False, refill(elixir))]


@cache
def updates(belief: Belief) -> dict[bool, tuple[float, Belief]]:
    """For seeing a play or not: its chance, and the belief after it."""
    joint = {seen: [0.0] * len(BARS) for seen in (True, False)}
    for elixir, weight in enumerate(belief):
        for chance, seen, after in their_turns(elixir):
            joint[seen][after] += weight * chance
    return {
        seen: (sum(row), tuple(each / sum(row) for each in row))
        for seen, row in joint.items()
        if sum(row)
    }


@cache
def forecast(belief: Belief, steps: int) -> Belief:
    """The belief that many steps later, with no news."""
    if steps == 0:
        return belief
    futures = updates(belief).values()
    return forecast(tuple(sum(p * after[e] for p, after in futures) for e in BARS), steps - 1)


def push_reward(mine: int, belief: Belief) -> float:
    unanswered = sum(belief[:ANSWER_COST])
    return PUSH.reward(mine, 0) + UNANSWERED * unanswered + ANSWERED * (1 - unanswered)


class HiddenBar:
    """States are my elixir and a belief. When `sighted`, every belief is a certainty."""

    def __init__(self, *, sighted: bool) -> None:
        self.sighted = sighted

    def moves(
        self, state: tuple[int, Belief], steps: int
    ) -> dict[Action, list[tuple[float, float, tuple[int, Belief]]]]:
        mine, belief = state
        futures = list(updates(belief).values())
        if self.sighted:
            futures = [(p, certain(after)) for p, _, after in their_turns(belief.index(1))]
        moves = {Action.HOLD: [(p, 0.0, (refill(mine), after)) for p, after in futures]}
        if mine >= PUSH.cost:
            reward, left = push_reward(mine, belief), refill(mine - PUSH.cost)
            moves[Action.PUSH] = [(p, reward, (left, after)) for p, after in futures]
        return moves

    def final(self, state: tuple[int, Belief]) -> float:
        return PUSH.mu * state[0]


def as_interval(belief: Belief) -> Belief:
    """Keep only the least and the most, as /elixir advise does."""
    possible = [elixir for elixir in BARS if belief[elixir]]
    span = range(possible[0], possible[-1] + 1)
    return tuple((elixir in span) / len(span) for elixir in BARS)


def as_mean(belief: Belief) -> Belief:
    return certain(round(sum(elixir * chance for elixir, chance in enumerate(belief))))


def play_blind(wants: Callable[[int, Belief, int], bool], delay: int, random: Random) -> float:
    """One match. With a delay, the policy acts on the belief of that many steps ago."""
    mine = theirs = STARTING_ELIXIR
    beliefs, total = [certain(theirs)] * (delay + 1), 0.0
    for steps in range(STEPS, 0, -1):
        if mine >= PUSH.cost and wants(mine, beliefs[-1 - delay], steps):
            total += push_reward(mine, certain(theirs))
            mine -= PUSH.cost
        turns = their_turns(theirs)
        _, seen, theirs = draw(random, turns, [chance for chance, _, _ in turns])
        beliefs.append(updates(beliefs[-1])[seen][1])
        mine = refill(mine)
    return total + PUSH.mu * mine


def hidden_bar_policies() -> dict[str, Play]:
    exact, sighted = Solution(HiddenBar(sighted=False)), Solution(HiddenBar(sighted=True))

    @cache
    def look_ahead(mine: int, belief: Belief, steps: int) -> bool:
        """Value each action as if their bar would be in view from the next step on."""
        values = {elixir: sighted.action_values((mine, certain(elixir)), steps) for elixir in BARS}
        return sum(belief[e] * (v[Action.PUSH] - v[Action.HOLD]) for e, v in values.items()) > 0

    def compressed(compress: Callable[[Belief], Belief]) -> Play:
        return partial(
            play_blind, cache(lambda e, belief, n: look_ahead(e, compress(belief), n)), 0
        )

    def allowing_for(delay: int) -> Play:
        def wants(mine: int, belief: Belief, steps: int) -> bool:
            return look_ahead(mine, forecast(belief, min(delay, STEPS - steps)), steps)

        return partial(play_blind, wants, delay)

    def optimal(mine: int, belief: Belief, steps: int) -> bool:
        return exact.action((mine, belief), steps) is Action.PUSH

    return {
        "optimal on the full belief": partial(play_blind, optimal, 0),
        "look-ahead on the full belief": partial(play_blind, look_ahead, 0),
        "look-ahead on an interval": compressed(as_interval),
        "look-ahead on the mean": compressed(as_mean),
        **{f"news {n} late, allowed for": allowing_for(n) for n in (1, 2, 4)},
        "news 1 late, not allowed for": partial(play_blind, look_ahead, 1),
        "push at 10": partial(play_blind, lambda mine, *_: mine == FULL_BAR, 0),
        "always push": partial(play_blind, lambda *_: True, 0),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for aversion in (0, 0.25, 0.5):
        report(f"Push testbed, λ = {aversion}", push_policies(aversion), 2, options.seed)
    show = partial(report, matches=options.matches, seed=options.seed)
    for lead in (-1, 0, 1):
        show(f"Crown testbed, lead {lead:+}: chance of winning", crown_policies(CrownGame(), lead))
    show("Crown testbed against an equal, level", crown_policies(even_game(), 0))
    show("Push testbed against a hidden bar", hidden_bar_policies())


if __name__ == "__main__":
    main()
