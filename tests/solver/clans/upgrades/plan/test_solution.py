import json
from dataclasses import asdict, replace
from datetime import date
from random import Random
from zoneinfo import ZoneInfo

import pytest

from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId
from solver.clans.upgrades.advice import Question, advise
from solver.clans.upgrades.plan.dates import HeroDates
from solver.clans.upgrades.plan.solution import make_plan
from solver.clans.upgrades.plan.wishes import Wishes
from solver.clans.upgrades.scheduling.hours import parse_hours
from solver.clans.village.resources import Loot, Resource
from solver.clans.village.timers import Work
from solver.common.durations import DAY, HOUR
from solver.common.errors import Refusal
from tests.support.buildings import built_up, just_arrived, thing, upgrading
from tests.support.plan_checker import check_plan
from tests.support.villages import EXPORTED_AT, exported

NOW = EXPORTED_AT + 10 * HOUR
# The rules hold at any effort, and the full one takes half a second.
QUICK = 8_000


def jobs_of(plan):
    return [asdict(each) for each in plan.bookings]


def checked(village, wishes=None, now=NOW, effort=QUICK, **rules):
    plan = make_plan(village, wishes or Wishes(), now, effort)
    check_plan(jobs_of(plan), village, now, **rules)
    assert now <= plan.lower_bound <= plan.finishes["builders"]
    return plan


def started(plan, name):
    return next(each.start for each in plan.bookings if str(each) == name)


@pytest.mark.parametrize("town_hall", range(2, MAX_TOWN_HALL + 1))
def test_every_town_hall_is_maxed_by_the_rules(town_hall):
    assert checked(just_arrived(town_hall), effort=0).bookings


@pytest.mark.parametrize("seed", range(6))
def test_a_rushed_village_keeps_every_rule_at_once(seed):
    chance = Random(seed)
    town_hall = MAX_TOWN_HALL - 2 * seed
    village = built_up(town_hall - 3).with_town_hall(town_hall)
    village = upgrading(village, "king", village.level(thing("king")), NOW + 30 * HOUR)
    storage = village.building_level(BuildingId.ELIXIR_STORAGE)
    village = upgrading(village, "elixir storage", storage, NOW + 99 * HOUR)
    income = Loot(*(chance.randint(2, 9) * 10**6 for _ in "ge"), chance.choice((0, 40_000)))
    held, goal = Loot(500_000, 10**9), chance.choice(("max", "max", "rush"))
    discount = chance.choice((0, 10, 15, 20))
    hours = parse_hours("7-8, 12-13, 21-1")
    checked(
        village,
        Wishes(hours, "Europe/Paris", goal, discount, HeroDates(league=True), income, held),
        goal=goal,
        awake=((0, 1), (7, 8), (12, 13), (21, 24)),
        zone=ZoneInfo("Europe/Paris"),
        discount=discount,
        heroes_up=lambda day: day.day <= 11,
        income=asdict(income),
        held=asdict(held),
    )


@pytest.mark.parametrize(
    ("name", "change", "complaint"),
    [
        ("Barbarian King 21", {"start": NOW}, "Barbarian King"),
        ("Dragon 4", {"start": NOW}, "Dragon"),
        ("Hero Hall 3", {"start": NOW - 9 * HOUR + DAY}, "starts at"),
        ("Hero Hall 3", {"lane": "builder 9"}, "builder 9"),
        ("Laboratory 7", {"level": 6}, "Laboratory"),
    ],
)
def test_the_checker_rejects_a_plan_that_breaks_a_rule(name, change, complaint):
    village = built_up(9, hero_hall=[2], lab=[6])
    village = village.with_levels({thing("king").id: 20, thing("dragon").id: 3})
    jobs = jobs_of(checked(village))
    job = next(job for job in jobs if f"{job['name']} {job['level']}" == name)
    shift = change.get("start", job["start"]) - job["start"]
    job |= {"lane": job["lane"].replace("1", "5").replace("2", "5"), "end": job["end"] + shift}
    job |= change
    with pytest.raises(AssertionError, match=complaint):
        check_plan(jobs, village, NOW)


def test_the_checker_rejects_a_plan_that_is_unfinished_or_unpaid():
    village = built_up(9, mortar=[6, 7, 7, 7])
    jobs = jobs_of(checked(village))
    with pytest.raises(AssertionError, match="not maxed"):
        check_plan([], village, NOW)
    with pytest.raises(AssertionError, match="paid"):
        check_plan(jobs, village, NOW, income={"gold": 1000})
    jobs = jobs_of(checked(built_up(9, castle=[4])))
    with pytest.raises(AssertionError, match="cannot hold"):
        check_plan(jobs, built_up(9, castle=[4], elixir_storage=[]), NOW)


def test_offence_comes_first_and_the_own_style_first_within_it():
    behind = {thing(name).id: 4 for name in ("hog", "dragon", "loon", "goblin")}
    village = just_arrived(10).with_levels(behind)
    for style, first, later in (
        ("Hogs", "Hog Rider", "Dragon"),
        ("Dragons", "Dragon", "Hog Rider"),
    ):
        plan = checked(village, Wishes(style=style))
        assert plan.army == style
        assert started(plan, f"{first} 5") < started(plan, f"{later} 5")
    assert started(plan, "Laboratory 8") == started(plan, "Hero Hall 4") == NOW
    camps = [each.start for each in plan.bookings if each.name == "Army Camp"]
    cannons = sorted(each.start for each in plan.bookings if each.name == "Cannon")
    assert max(camps) < cannons[len(cannons) // 2]


def test_a_rush_does_the_army_and_the_new_buildings_and_then_the_town_hall():
    plan = checked(just_arrived(10), Wishes(reach="rush", style="Dragons"), goal="rush")
    built = [each for each in plan.bookings if each.lane.startswith("builder")]
    assert str(built[-1]) == "Town Hall 11" and built[-1].start >= built[-2].end
    names = set(map(str, plan.bookings))
    assert {"Army Camp 8", "Dragon 5", "Inferno Tower 1"} <= names
    assert not {"Inferno Tower 2", "Hog Rider 6"} & names


def test_the_next_town_hall_waits_for_the_eagle_that_it_merges():
    plan = checked(built_up(16, eagle=[6]), Wishes(reach="rush"), goal="rush")
    assert list(map(str, plan.bookings)) == ["Eagle Artillery 7", "Town Hall 17"]


def test_a_weapon_and_guardians_count_and_a_supercharge_only_while_under_way():
    assert list(map(str, checked(replace(built_up(17), weapon_level=4)).bookings)) == [
        "Inferno Artillery 5"
    ]
    village = built_up(18)
    village = replace(village, guardians=((thing("smasher").id, 4), *village.guardians[::2]))
    village = upgrading(village, "ad", 0, NOW + DAY, work=Work.SUPERCHARGE)
    village = upgrading(village, "ad", 1, NOW + 90 * DAY, work=Work.SUPERCHARGE, goblin=True)
    plan = checked(village)
    assert [(each.lane, str(each)) for each in plan.bookings] == [
        ("builder 5", "Air Defense supercharge 1"),
        ("goblin builder", "Air Defense supercharge 2"),
        ("builder 1", "Smasher 5"),
    ]
    assert plan.finishes["builders"] == plan.lower_bound == NOW + 90 * DAY


def test_the_heroes_dates_cost_what_the_plan_without_them_saves():
    village = built_up(9).with_levels({thing("queen").id: 25})
    dates = HeroDates(ranges=((date(2026, 1, 3), date(2026, 1, 10)),))
    plan = checked(village, Wishes(heroes_up=dates), heroes_up=lambda day: 3 <= day.day <= 10)
    assert plan.heroes_cost == plan.finish - checked(village).finish >= 8 * DAY


def test_the_laboratory_spends_dark_elixir_while_the_heroes_must_stay_up():
    village = built_up(9).with_levels({thing("queen").id: 15, thing("hog").id: 1})
    village = upgrading(village, "queen", 15, NOW + HOUR)
    dates = HeroDates(ranges=((date(2026, 1, 1), date(2026, 1, 20)),))
    wishes = Wishes(heroes_up=dates, income=Loot(dark=50_000))
    plan = checked(village, wishes, income={"dark": 50_000})
    assert plan.finishes["laboratory"] < started(plan, "Archer Queen 17")
    assert plan.heroes_down == ("Archer Queen",)


def test_loot_or_builders_hold_a_plan_back():
    village = just_arrived(9)
    needs = checked(village).needs
    poor = checked(village, Wishes(income=replace(needs * 3, gold=needs.gold // 2)))
    assert poor.short_of is Resource.GOLD and poor.loot_cost > 10 * DAY
    rich = checked(village, Wishes(income=needs * 30, held=needs))
    assert rich.short_of is None and rich.left_over > rich.walls > 0


def test_an_income_that_takes_a_lifetime_is_refused():
    with pytest.raises(Refusal, match="At 6 gold a day"):
        make_plan(just_arrived(9), Wishes(income=Loot(6, 6)), NOW)


def test_the_same_question_gets_the_same_plan():
    assert checked(just_arrived(8)) == checked(just_arrived(8))


def test_every_real_export_is_planned_by_the_rules_and_near_its_bound(shared):
    for path in sorted((shared / "clans/samples").glob("export_*.json")):
        now = json.loads(path.read_bytes())["timestamp"]
        village = exported(path.read_bytes(), now)
        plan = checked(village, Wishes(parse_hours("7-23")), now, 60_000, awake=((7, 23),))
        research = [each for each in advise(village, Question()).ranking.research if each.gain]
        planned = [str(b) for b in plan.bookings if b.lane == "laboratory" and not b.under_way]
        assert not research or planned[0] == str(research[0].upgrade), path.name
        length = plan.lower_bound - now
        assert length < 60 * DAY or plan.finishes["builders"] - now < 1.015 * length, path.name
