from dataclasses import replace

import pytest

from solver.clans.army.aim import aim_for
from solver.clans.army.choice import plan_army
from solver.clans.army.request import Request
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, unit
from solver.clans.village.state import maxed
from solver.clans.village.timers import Timer
from tests.support.villages import named, village_with


@pytest.mark.parametrize("town_hall", range(2, MAX_TOWN_HALL + 1))
def test_a_new_town_hall_aims_for_one_of_its_best_styles_and_a_maxed_one_has_arrived(town_hall):
    best = plan_army(Request(maxed(town_hall)))
    aim = aim_for(replace(maxed(town_hall - 1), town_hall=town_hall))
    assert aim.style.standing_at(town_hall) >= best.style.standing_at(town_hall) - 15
    assert aim_for(maxed(town_hall)).army == best.army


def invested_in(style, town_hall, behind):
    army = plan_army(Request(maxed(town_hall), style=style)).army
    village = replace(maxed(town_hall), levels=maxed(town_hall - behind).levels)
    return village.with_levels({i: unit(i).max_level(town_hall) for i, _ in army.own})


def test_the_aim_is_todays_army_where_that_is_well_regarded():
    village = invested_in("Queen Charge Hybrid", 11, behind=1)
    assert aim_for(village).style is plan_army(Request(village)).style


def test_a_poorly_regarded_army_gives_way_to_one_of_the_best():
    village = invested_in("Golem-Wizard-P.E.K.K.A", 9, behind=2)
    today, aim = plan_army(Request(village)).style, aim_for(village).style
    assert today.standing_at(9) < 75 and aim.standing_at(9) >= 85


def test_a_better_style_that_is_months_further_off_is_not_the_aim():
    village = invested_in("Electro Dragons", 18, behind=6)
    village = village.with_levels({named("edrag").id: named("edrag").max_level(18) - 1})
    assert aim_for(village).style is plan_army(Request(village)).style
    assert aim_for(village).style.standing_at(18) < 80


def test_the_players_own_style_is_the_aim_while_it_is_locked_or_its_hero_is_away():
    queen = named("queen").id
    village = replace(village_with(10, miner=0, queen=20), timers=(Timer(queen, 20, 9),))
    aim = aim_for(village, "Queen Charge Hybrid")
    assert "Miner" in aim.solution.counts and queen in [hero.id for hero in aim.army.heroes]
    assert aim.readier


def test_an_own_style_that_this_town_hall_cannot_have_is_passed_over():
    assert aim_for(maxed(13), "Root Riders").army == aim_for(maxed(13)).army


def test_an_own_style_of_super_troops_is_aimed_for_before_they_can_be_boosted():
    assert "Super Dragon" in aim_for(village_with(15, dragon=5), "Super Dragons").solution.counts
