from dataclasses import replace
from random import Random

import pytest

from solver.clans.army.choice import plan_army
from solver.clans.army.links import Army
from solver.clans.army.request import Request
from solver.clans.army.spells.air_defense import zap_air_defense
from solver.clans.upgrades.aim import Farming, Saved, aim_of
from solver.clans.upgrades.research import SPELL_LEVEL_GAIN, rank_research
from solver.clans.village.state import maxed
from solver.common.errors import Refusal
from tests.support.buildings import built_up, upgrading
from tests.support.villages import named, random_village, village_with


def ranked(village, wanted=None, by="time"):
    return rank_research(village, aim_of(village, wanted), by)


def gains(ranking):
    return {str(each.upgrade): each.gain for each in ranking.research}


def counts_of(**counts):
    return tuple((named(name).id, count) for name, count in counts.items())


def army_of(castle=(), **counts):
    return Saved("mine", Army(counts_of(**counts), castle))


def test_a_gain_is_what_the_level_adds_to_hitpoints_times_damage():
    hog, wizard = named("hog"), named("wizard").at(6)

    def strength(level):
        figures = hog.at(level)
        return (30 * figures.hitpoints + 5 * wizard.hitpoints) * (30 * figures.dps + 5 * wizard.dps)

    ranking = ranked(village_with(9, hog=3, goblin=5), army_of(hog=30, wizard=5))
    expected = {"Hog Rider 4": strength(4) / strength(3) - 1, "Goblin 6": 0}
    assert gains(ranking) == pytest.approx(expected)


def test_time_and_cost_give_their_own_orders():
    village = village_with(10, giant=6, archer=5, goblin=6, wall_breaker=2, minion=2, wizard=3)
    army = army_of(giant=15, archer=50, goblin=30, minion=20, wizard=8, wall_breaker=5)
    by_time, by_cost = (ranked(village, army, by).research for by in ("time", "cost"))
    assert by_time != by_cost
    assert list(by_time) == sorted(by_time, key=lambda r: -r.gain / r.upgrade.seconds)
    assert list(by_cost) == sorted(by_cost, key=lambda r: -r.gain / r.upgrade.price.worth)


def test_a_super_troop_follows_its_base_and_counts_before_it_is_unlocked():
    sneaky = named("sneaky goblin")
    now, then = sneaky.at(7), sneaky.at(8)
    army = army_of(sneaky_goblin=80, archer=1)
    expected = then.hitpoints * then.dps / (now.hitpoints * now.dps) - 1
    assert gains(ranked(village_with(12, goblin=7), army))["Goblin 8"] == pytest.approx(
        expected, 0.05
    )
    assert gains(ranked(village_with(12, goblin=4), army))["Goblin 5"] > 0.2
    with pytest.raises(Refusal, match="lacks"):
        ranked(maxed(5), army_of(dragon=5))


def test_a_squad_gains_from_its_members_levels():
    ranking = ranked(village_with(9, barbarian=4, goblin=4), army_of(barch_squad=14))
    assert gains(ranking)["Barbarian 5"] > 0.05 and gains(ranking)["Goblin 5"] == 0


def test_a_spell_gains_by_its_share_of_the_spell_space():
    ranking = ranked(village_with(8, heal=3, poison=1, rage=3), army_of(hog=9, heal=3, poison=1))
    assert gains(ranking) == pytest.approx(
        {
            "Healing Spell 4": SPELL_LEVEL_GAIN * 6 / 7,
            "Poison Spell 2": SPELL_LEVEL_GAIN / 7,
            "Rage Spell 4": 0,
        }
    )


def test_a_lightning_level_that_saves_a_spell_counts_for_that():
    by_saving = {}
    for level in range(1, 9):
        village = village_with(12, zap=level)
        (research,) = ranked(village, army_of(dragon=10, zap=6)).research
        after = zap_air_defense(village_with(12, zap=level + 1))
        assert research.saves == zap_air_defense(village).space - after.space
        by_saving[research.saves] = research.gain
    assert by_saving[1] > 1.5 * by_saving[0]


def test_a_siege_machine_counts_only_if_the_clan_does_not_give_one():
    village = village_with(17, blimp=2)
    assert gains(ranked(village, army_of(dragon=10, blimp=1)))["Battle Blimp 3"] > 0
    donated = army_of(counts_of(blimp=1), dragon=10, blimp=1)
    assert gains(ranked(village, donated)) == {"Battle Blimp 3": 0}


def test_only_what_the_laboratory_allows_and_is_not_under_way_is_listed():
    village = replace(
        village_with(9, giant=5, archer=3, goblin=3, golem=0),
        buildings=built_up(9, lab=[6]).buildings,
    )
    assert list(gains(ranked(upgrading(village, "goblin", 3), Farming()))) == ["Archer 4"]


def test_a_maxed_army_points_to_another_style_with_one_thing_to_research():
    ranking = ranked(village_with(9, hog_rider=3, goblin=1), "Dragons")
    assert ranking.stalled == "maxed" and ranking.next_style
    assert list(gains(ranking).items()) == [("Hog Rider 4", 0), ("Goblin 2", 0)]
    assert ranking.next_research[0].upgrade == ranking.research[0].upgrade


def test_an_army_that_is_held_up_is_not_called_maxed():
    behind = village_with(9, dragon=3)
    old_laboratory = replace(behind, buildings=built_up(9, lab=[6]).buildings)
    assert ranked(old_laboratory, "Dragons").stalled == "locked"
    assert ranked(upgrading(behind, "dragon", 3), "Dragons").stalled == "under way"


def test_an_aim_that_is_not_today_s_army_says_so():
    villages = [random_village(Random(seed)) for seed in range(12)]
    for village in villages:
        aim = aim_of(village)
        assert (aim.today or aim.name) == plan_army(Request(village)).style.name
    assert not any(aim_of(village, own="Dragons").today for village in villages[:3])


def test_a_named_style_is_followed_or_refused_and_a_remembered_one_may_give_way():
    assert aim_of(maxed(9), own="Hogs").name == "Hogs"
    assert aim_of(maxed(9), "free").name == "Strongest army"
    assert aim_of(maxed(9), own="Root Riders").name == aim_of(maxed(9)).name
    with pytest.raises(Refusal, match="Root Rider"):
        aim_of(maxed(9), "Root Riders")
