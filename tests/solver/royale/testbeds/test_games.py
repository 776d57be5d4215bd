"""The toy matches give their known exact answers."""

import pytest
from pytest import approx

from solver.royale.testbeds import lab
from solver.royale.testbeds.decisions import Move, Shaped, Solution
from solver.royale.testbeds.games import CrownGame, CrownState, PushGame
from solver.royale.testbeds.risk import Payoff


@pytest.mark.parametrize(
    ("aversion", "threshold", "value"),
    [
        (-0.25, 5, 30),
        (0, 5.5, 21.5),
        (0.1, 5.875, 18.1),
        (0.25, 7, 13),
        (0.35, 9, 9.6),
        (0.4, None, 8.4),
        (0.5, None, 6),
        (0.75, None, 5),
    ],
)
def test_push_table(aversion, threshold, value):
    result = lab.run_push(Payoff(), aversion, 12)
    assert result.region == (threshold and (threshold, 10))
    assert result.value == approx(value)


@pytest.mark.parametrize(
    ("steps", "thresholds", "chances"),
    [(1, [4, 6, None], [0.2, 0.525, 0.98]), (12, [10, 10, None], [0.577668, 0.829477, 0.985090])],
)
def test_win_probability_table(steps, thresholds, chances):
    result = lab.run_crowns(steps)
    assert [result.thresholds[lead] for lead in (-1, 0, 1)] == thresholds
    assert [result.chances[lead][-1] for lead in (-1, 0, 1)] == approx(chances, abs=5e-7)


@pytest.mark.parametrize(
    ("game", "states", "potential"),
    [
        (PushGame(aversion=0.1), range(11), lambda elixir: 3 * elixir**2),
        (
            CrownGame(),
            [CrownState(lead, elixir) for lead in (-1, 0, 1) for elixir in range(11)],
            lambda state: state.elixir - 5 * state.lead,
        ),
    ],
)
def test_shaping_leaves_the_best_policy_unchanged(game, states, potential):
    plain, shaped = Solution(game), Solution(Shaped(game, potential))
    for state in states:
        for steps in range(1, 13):
            assert shaped.move(state, steps) is plain.move(state, steps)
            assert shaped.value(state, steps) == approx(
                plain.value(state, steps) - potential(state)
            )


def test_shaping_changes_the_policy_if_the_potential_outlives_the_match():
    class Lingering(Shaped):
        def final(self, state):
            return super().final(state) + self.potential(state)

    assert Solution(PushGame()).move(10, 1) is Move.PUSH
    assert Solution(Lingering(PushGame(), lambda elixir: 3 * elixir)).move(10, 1) is Move.HOLD
