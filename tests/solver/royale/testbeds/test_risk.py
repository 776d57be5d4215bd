"""The measures of risk."""

from pytest import approx

from solver.royale.testbeds import risk
from solver.royale.testbeds.risk import Criterion, Payoff


def test_a_negative_slope_flips_the_threshold():
    assert Payoff(beta=3).region(0.75) == (4, 6)


def test_risk_measures():
    lottery = [(0.6, 5), (0.1, -10), (0.3, 0)]
    assert (risk.mean(lottery), risk.variance(lottery)) == approx((2, 21))
    assert (risk.cvar(lottery, 0.2), risk.cvar(lottery, 1)) == approx((-5, 2))
    assert risk.worth([lottery, [(1, 1)]], Criterion.WORST_CASE, 0) == 1


def test_mean_variance_can_prefer_nothing_to_a_free_chance():
    assert risk.mean_variance([(1, 0)], 0.25) > risk.mean_variance([(0.5, 0), (0.5, 10)], 0.25)
