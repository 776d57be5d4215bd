"""The testbeds give their known exact answers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from solver.common.errors import Refusal
from solver.royale import lab, risk
from solver.royale.decisions import Action, Shaped, Solution
from solver.royale.games import CrownGame, PushGame, Score
from solver.royale.lanes import Lane, Offer, best_split, dual_bound
from solver.royale.probes import Probe, greedy, optimal
from solver.royale.risk import Criterion, Push
from solver.royale.schedule import even_game, scheduled_aversion, win_chance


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
    result = lab.run_push(Push(), aversion, 12)
    assert result.region == (threshold and (threshold, 10))
    assert result.value == approx(value)


def test_a_negative_slope_flips_the_threshold():
    assert Push(beta=3).region(0.75) == (4, 6)


@pytest.mark.parametrize(
    ("steps", "thresholds", "chances"),
    [(1, [4, 6, None], [0.2, 0.525, 0.98]), (12, [10, 10, None], [0.577668, 0.829477, 0.985090])],
)
def test_win_probability_table(steps, thresholds, chances):
    result = lab.run_crowns(steps)
    assert [result.thresholds[lead] for lead in (-1, 0, 1)] == thresholds
    assert [result.chances[lead][-1] for lead in (-1, 0, 1)] == approx(chances, abs=5e-7)


@pytest.mark.parametrize(
    ("budget", "optimum", "bound"),
    [(4, 9, 9), (5, 10, 10.75), (7, 10, 14.25), (8, 16, 16), (9, 17, 17.25), (10, 17, 18.5)],
)
def test_two_lanes_table(budget, optimum, bound):
    split = lab.run_lanes(lab.parse_offers(lab.DEFAULT_CARDS), budget).chosen
    assert (split.value, split.dual_bound) == approx((optimum, bound))


def test_each_card_goes_to_its_better_lane():
    split = best_split(lab.parse_offers(lab.DEFAULT_CARDS), 8)
    assert split.lanes == (Lane.LEFT, Lane.RIGHT, None, None)


@given(
    st.lists(
        st.builds(Offer, st.integers(1, 9), st.integers(-3, 20), st.integers(-3, 20)), max_size=4
    ),
    st.integers(0, 10),
    st.floats(0, 25),
)
def test_the_shadow_price_gives_the_tightest_bound_on_the_best_split(offers, budget, other_price):
    split = best_split(offers, budget)
    assert split.cost <= budget
    assert split.value - 1e-9 <= split.dual_bound <= dual_bound(offers, budget, other_price) + 1e-9


def test_reveal_table():
    result = lab.run_reveal(lab.parse_probes(lab.DEFAULT_PROBES, 0.9), 2)
    assert (result.greedy[2].value, result.optimal[2].value) == approx((4.68, 5.49))


def test_greedy_probing_fails_when_two_reveals_only_count_together():
    def coin(name):
        return Probe(name, ((0.5, frozenset([f"{name} yes"])), (0.5, frozenset([f"{name} no"]))))

    def decision_value(known):
        def chance(name):
            return 1 if f"{name} yes" in known else 0 if f"{name} no" in known else 0.5

        both_out = chance("first") * chance("second")
        return max(0, both_out - 4 * (1 - both_out)) + max(0, 0.1 * (2 * chance("bet") - 1))

    probes = [coin("first"), coin("second"), coin("bet")]
    assert greedy(probes, decision_value, 2).value == approx(0.05)
    assert optimal(probes, decision_value, 2).value == approx(0.275)


def test_greedy_probing_goes_by_gain_for_each_second():
    slow = Probe("slow", ((1, frozenset("abc")),), seconds=4)
    quick = Probe("quick", ((1, frozenset("d")),), seconds=1)
    assert greedy([slow, quick], len, 4).first == quick
    assert optimal([slow, quick], len, 4).first == slow


def test_risk_measures():
    lottery = [(0.6, 5), (0.1, -10), (0.3, 0)]
    assert (risk.mean(lottery), risk.variance(lottery)) == approx((2, 21))
    assert (risk.cvar(lottery, 0.2), risk.cvar(lottery, 1)) == approx((-5, 2))
    assert risk.worth([lottery, [(1, 1)]], Criterion.WORST_CASE, 0) == 1


def test_mean_variance_can_prefer_nothing_to_a_free_chance():
    assert risk.mean_variance([(1, 0)], 0.25) > risk.mean_variance([(0.5, 0), (0.5, 10)], 0.25)


def test_the_schedule_gambles_from_behind_and_protects_a_lead_ever_more():
    clocks = range(180, 0, -15)
    for left in clocks:
        by_lead = [scheduled_aversion(lead, left) for lead in range(-2, 3)]
        assert by_lead == sorted(by_lead)
        assert by_lead[1] < 0 < by_lead[3]
    ahead = [scheduled_aversion(1, left) for left in clocks]
    assert ahead == sorted(ahead)
    assert ahead[-1] > 3 * ahead[0]


def test_the_schedule_comes_from_a_fair_game():
    assert win_chance(Solution(even_game()), 0, 12) == approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    ("game", "states", "potential"),
    [
        (PushGame(aversion=0.1), range(11), lambda elixir: 3 * elixir**2),
        (
            CrownGame(),
            [Score(lead, elixir) for lead in (-1, 0, 1) for elixir in range(11)],
            lambda state: state.elixir - 5 * state.lead,
        ),
    ],
)
def test_shaping_leaves_the_best_policy_unchanged(game, states, potential):
    plain, shaped = Solution(game), Solution(Shaped(game, potential))
    for state in states:
        for steps in range(1, 13):
            assert shaped.action(state, steps) is plain.action(state, steps)
            assert shaped.value(state, steps) == approx(
                plain.value(state, steps) - potential(state)
            )


def test_shaping_changes_the_policy_if_the_potential_outlives_the_match():
    class Lingering(Shaped):
        def final(self, state):
            return super().final(state) + self.potential(state)

    assert Solution(PushGame()).action(10, 1) is Action.PUSH
    assert Solution(Lingering(PushGame(), lambda elixir: 3 * elixir)).action(10, 1) is Action.HOLD


@pytest.mark.parametrize(
    "typed", ["4 9 6, 1 1 1", "4,9,6; 1,1,1", "(4, 9, 6) (1, 1, 1)", "4/9/6\n1/1/1"]
)
def test_lab_cards_as_people_type_them(typed):
    assert lab.parse_offers(typed) == (Offer(4, 9, 6), Offer(1, 1, 1))


@pytest.mark.parametrize(
    "typed", ["", "4 9", "0 1 1", "2.5 1 1", "4 nan 1", "4 1 inf", "1 1 1," * 9]
)
def test_unusable_lab_cards_are_refused(typed):
    with pytest.raises(Refusal, match="like 4 9 6"):
        lab.parse_offers(typed)


@given(st.text("0123456789 ,;().-e\n", max_size=30))
def test_the_lab_parsers_give_usable_values_or_refuse(typed):
    for parse in (lab.parse_offers, lambda text: lab.parse_probes(text, 0.5)):
        try:
            assert 0 < len(parse(typed)) <= 8
        except Refusal as refusal:
            assert "like" in str(refusal)
