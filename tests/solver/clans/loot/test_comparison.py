import random

import pytest

from solver.clans.loot.comparison import (
    ArmyRecord,
    loot_leads,
    mean_interval,
    rate_interval,
    star_leads,
)
from solver.clans.village.resources import Loot


def army(name, gold, three_stars=0, ranked=False):
    squares, count = sum(each**2 for each in gold), len(gold)
    return ArmyRecord(name, ranked, count, Loot(sum(gold)), {}, squares, count, three_stars)


def names(leads):
    return [(ahead.name, behind.name) for ahead, behind in leads]


@pytest.mark.parametrize(("count", "t"), [(5, 2.776), (7, 2.447), (11, 2.228), (121, 1.980)])
def test_the_margin_follows_students_table(count, t):
    low, high = mean_interval(count, 100 * count, 100**2 * count)
    assert (high - low) / 2 == pytest.approx(t * 50 / (count * (count - 1)) ** 0.5, rel=0.002)


def test_one_raid_has_no_interval_and_no_interval_goes_below_nothing():
    assert mean_interval(1, 5, 25) is None and rate_interval(0, 0) is None
    assert mean_interval(2, 10, 100).low == 0


def test_a_rate_has_wilsons_interval():
    assert rate_interval(5, 7) == pytest.approx((0.359, 0.918), abs=0.001)
    assert rate_interval(3, 3) == pytest.approx((0.438, 1), abs=0.001)


def test_only_a_clear_lead_over_enough_raids_of_one_kind_counts():
    rich, close = army("rich", [900, 1100] * 10, 19), army("close", [700, 1200] * 10, 15)
    poor = army("poor", [300, 500] * 10, 2)
    others = [army("lucky", [9000] * 4, 4), army("ranked", [100] * 20, ranked=True)]
    for leads in (loot_leads, star_leads):
        assert names(leads([rich, close, poor, *others])) == [("rich", "poor"), ("close", "poor")]


def test_five_equal_armies_are_seldom_ranked():
    chance = random.Random(1)

    def equal_armies():
        counts = (5, 8, 12, 20, 40)
        return [
            army(n, [round(1000 * chance.lognormvariate(0, 0.5)) for _ in range(n)]) for n in counts
        ]

    assert sum(bool(loot_leads(equal_armies())) for _ in range(500)) < 25
