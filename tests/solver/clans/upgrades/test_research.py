from dataclasses import replace

import pytest

from solver.clans.army.choice import Request, plan_army
from solver.clans.army.links import Army
from solver.clans.gamedata.upgradables import BuildingId
from solver.clans.upgrades.research import SPELL_LEVEL_GAIN, Farming, Saved, rank_research
from solver.clans.village.state import Built, Timer, maxed
from solver.common.errors import Refusal
from tests.support.villages import named, village_with


def gains(ranking):
    return {str(each.upgrade): each.gain for each in ranking.research}


def army_of(**counts):
    return Saved("mine", Army(tuple((named(name).id, n) for name, n in counts.items())))


@pytest.mark.parametrize("style", ["Hogs", "free"])
def test_a_gain_is_what_solving_again_adds(style):
    levels = {"hog_rider": 3, "wizard": 4, "goblin": 5, "giant": 5}

    def strength(**changes):
        request = Request(village_with(9, **levels | changes), style=style)
        return plan_army(request).solution.strength

    expected = {
        f"{named(name).name} {level + 1}": strength(**{name: level + 1}) / strength() - 1
        for name, level in levels.items()
    }
    assert gains(rank_research(village_with(9, **levels), style)) == pytest.approx(expected)
    assert any(expected.values())


def test_a_level_that_would_bring_a_troop_into_the_army_counts():
    village = village_with(8, giant=4, goblin=4, wizard=3, barbarian=3, minion=1, hog_rider=1)
    before = plan_army(Request(village, style="free")).solution
    gaining = {}
    for each in rank_research(village, "free").research:
        raised = village.with_levels({each.upgrade.thing.id: each.upgrade.level})
        strength = plan_army(Request(raised, style="free")).solution.strength
        assert each.gain == pytest.approx(strength / before.strength - 1)
        gaining[each.upgrade.thing.name] = each.gain > 0
    assert any(gaining[name] for name in gaining.keys() - before.counts.keys())


def test_time_and_cost_give_their_own_orders():
    village = village_with(10, giant=6, archer=5, goblin=6, wall_breaker=2, minion=2, wizard=3)
    army = army_of(giant=15, archer=50, goblin=30, minion=20, wizard=8, wall_breaker=5)
    by_time, by_cost = (rank_research(village, army, by).research for by in ("time", "cost"))
    assert by_time != by_cost
    assert list(by_time) == sorted(by_time, key=lambda r: -r.gain / r.upgrade.seconds)
    assert list(by_cost) == sorted(by_cost, key=lambda r: -r.gain / r.upgrade.price.worth)


def test_a_saved_army_keeps_its_counts_and_a_super_troop_follows_its_base():
    sneaky = named("sneaky goblin")
    now, then = sneaky.at(7), sneaky.at(8)
    ranking = rank_research(village_with(12, goblin=7, dragon=2), army_of(sneaky_goblin=80))
    expected = then.hitpoints * then.dps / (now.hitpoints * now.dps) - 1
    assert gains(ranking) == pytest.approx({"Goblin 8": expected, "Dragon 3": 0})
    with pytest.raises(Refusal, match="lacks"):
        rank_research(maxed(5), army_of(dragon=5))


def test_a_spell_gains_by_its_share_of_the_spell_space():
    ranking = rank_research(village_with(8, heal=3, poison=1, zap=3), Farming())
    assert gains(ranking) == pytest.approx(
        {
            "Healing Spell 4": SPELL_LEVEL_GAIN * 6 / 7,
            "Poison Spell 2": SPELL_LEVEL_GAIN / 7,
            "Lightning Spell 4": 0,
        }
    )


def test_only_what_the_laboratory_allows_and_is_not_under_way_is_listed():
    village = replace(
        village_with(9, giant=5, archer=3, goblin=3, golem=0),
        buildings=(Built(BuildingId.LABORATORY, 6, 1),),
        timers=(Timer(named("goblin").id, 3, 0),),
    )
    assert list(gains(rank_research(village, Farming()))) == ["Archer 4"]


def test_research_that_takes_no_time_comes_first():
    ranking = rank_research(village_with(5, barbarian=1, archer=1), Farming("collectors"))
    assert list(gains(ranking)) == ["Barbarian 2", "Archer 2"]


def test_a_maxed_army_points_to_the_next_style():
    ranking = rank_research(village_with(9, hog_rider=3, goblin=1), "Dragons")
    assert ranking.stalled == "maxed"
    assert list(gains(ranking).items()) == [("Hog Rider 4", 0), ("Goblin 2", 0)]
    best = ranking.next_research[0]
    assert str(best.upgrade) == "Hog Rider 4" and best.gain > 0.05
    assert "Hog Rider" in plan_army(Request(maxed(9), style=ranking.next_style)).solution.counts


def test_an_army_that_is_held_up_is_not_called_maxed():
    behind = village_with(9, dragon=3)
    old_laboratory = replace(behind, buildings=(Built(BuildingId.LABORATORY, 6, 1),))
    assert rank_research(old_laboratory, "Dragons").stalled == "laboratory"
    busy = replace(behind, timers=(Timer(named("dragon").id, 3, 0),))
    assert rank_research(busy, "Dragons").stalled == "under way"
