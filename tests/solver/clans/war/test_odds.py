import random
from itertools import product

import pytest

from scripts.fit_war_odds import fit
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL
from solver.clans.war.odds import NORMAL, UNKNOWN_ATTACKER, UNKNOWN_BASE, Odds, fitted_odds
from solver.clans.war.skills import learn_skills
from solver.clans.war.state import Result

HALLS = range(1, MAX_TOWN_HALL + 3)


def test_a_higher_attacker_or_a_lower_defender_never_does_worse():
    odds = fitted_odds()
    for attacker, defender in product(HALLS, repeat=2):
        chances = odds.chances(attacker, defender)
        assert min(chances) > 0 and sum(chances) == pytest.approx(1)
        for stars in (1, 2, 3):
            here = sum(chances[stars:])
            assert sum(odds.chances(attacker + 1, defender)[stars:]) >= here - 1e-9
            assert sum(odds.chances(attacker, defender + 1)[stars:]) <= here + 1e-9


@pytest.mark.parametrize("top", [MAX_TOWN_HALL, MAX_TOWN_HALL + 1])
def test_the_newest_town_hall_has_sensible_odds(top):
    up, even, down = (
        fitted_odds().chances(*p)[3] for p in ((top - 1, top), (top, top), (top, top - 3))
    )
    assert 0.15 < up < 0.35 and 0.4 < even < 0.6 and down > 0.8


def test_one_result_moves_a_skill_to_its_exact_posterior():
    odds, step = fitted_odds(), 0.01
    _, low, high = odds.bars(15, 16)
    spread = (1 + UNKNOWN_BASE.variance) ** 0.5
    grid = [at * step for at in range(-500, 500)]
    weights = [
        NORMAL.pdf(x / UNKNOWN_ATTACKER.variance**0.5)
        * (NORMAL.cdf((high - x) / spread) - NORMAL.cdf((low - x) / spread))
        for x in grid
    ]
    mean, square = (
        sum(w * x**power for w, x in zip(weights, grid, strict=True)) / sum(weights)
        for power in (1, 2)
    )
    two_stars = Result(0, 1, "#A", "#B", 15, 16, 2)
    learnt = learn_skills([two_stars, two_stars], odds).attacker("#A")
    assert (learnt.mean, learnt.variance) == pytest.approx((mean, square - mean**2), abs=1e-3)


def test_a_base_that_holds_is_learnt_to_be_hard():
    held = [Result(0, turn, f"#{turn}", "#B", 15, 15, 1) for turn in range(6)]
    base = learn_skills(held, fitted_odds()).base("#B")
    assert fitted_odds().chances(15, 15, base=base)[3] < fitted_odds().chances(15, 15)[3] - 0.15


def test_the_fit_finds_known_rates_and_trusts_recent_ones():
    draw = random.Random(0)
    rows = [
        {"day": day, "top": 16, "attacker_th": 15, "defender_th": 15 - gap}
        | {"stars": 2 + (draw.random() < rate + gap / 4)}
        for day, rate in ((0, 0.3), (1000, 0.6))
        for gap in (-1, 0, 1) * 1000
    ]
    odds = Odds(fit(rows), 16)
    found = [odds.chances(15, defender)[3] for defender in (16, 15, 14)]
    assert found == pytest.approx([0.35, 0.6, 0.85], abs=0.04)
