from dataclasses import replace

import pytest

from solver.clans.army.aim import aim_for
from solver.clans.army.choice import Request, plan_army
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL
from solver.clans.village.state import maxed
from solver.clans.village.timers import Timer
from tests.support.villages import named, village_with


@pytest.mark.parametrize("town_hall", range(2, MAX_TOWN_HALL + 1))
def test_a_new_town_hall_aims_for_one_of_its_best_styles_and_a_maxed_one_has_arrived(town_hall):
    best = plan_army(Request(maxed(town_hall)))
    aim = aim_for(replace(maxed(town_hall - 1), town_hall=town_hall))
    assert aim.style.standing_at(town_hall) >= best.style.standing_at(town_hall) - 10
    assert aim_for(maxed(town_hall)).army == best.army


def test_among_the_best_styles_it_takes_the_one_with_least_research_left():
    first = aim_for(maxed(10))
    main = first.solution.troops[0][0]
    assert aim_for(maxed(10).with_levels({main.unit_id: 1})).style is not first.style


def test_the_players_own_style_is_the_aim_while_it_is_locked_or_its_hero_is_away():
    queen = named("queen").id
    village = replace(village_with(10, miner=0, queen=20), timers=(Timer(queen, 20, 9),))
    aim = aim_for(village, "Queen Charge Hybrid")
    assert "Miner" in aim.solution.counts and queen in [hero.id for hero in aim.army.heroes]
    assert aim.readier


def test_an_own_style_that_this_town_hall_cannot_have_is_passed_over():
    assert aim_for(maxed(9), "Root Riders").army == aim_for(maxed(9)).army
    assert "Super Dragon" in aim_for(village_with(15, dragon=5), "Super Dragons").solution.counts
