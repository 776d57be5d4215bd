import random
from dataclasses import replace

import pytest

from solver.clans.army.choice import Request, plan_army
from solver.clans.army.links import housing, read_link
from solver.clans.army.rules import parse_rules
from solver.clans.army.shortfalls import shortfalls
from solver.clans.army.solving.problem import every_troop
from solver.clans.army.styles.definition import FREE, Style, load_styles, style_names, war_styles
from solver.clans.gamedata.tables import capacity
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, Kind, unit
from solver.clans.village.state import maxed
from solver.common.errors import Refusal
from tests.support.villages import named, village_with

HALLS = range(1, MAX_TOWN_HALL + 1)
NEW_STYLE = """
name = "Minions"
standing = { 7 = 10 }
attack = ["Spread them out."]
roles.swarm = { troops = ["Minion"], required = true, percent = [90, 100] }
"""


def plan(village, rules="", **request):
    return plan_army(Request(village, rules=parse_rules(rules, every_troop()), **request))


def assert_can_field(village, found):
    supers = frozenset(t.unit_id for t, _ in found.solution.troops if t.is_super)
    assert shortfalls(read_link(found.army.link), replace(village, boosted=supers)) == []
    assert housing(found.army.own, Kind.TROOP) == village.space


@pytest.mark.parametrize("style", war_styles().values(), ids=lambda style: style.name)
def test_every_style_solves_unbent_at_every_town_hall_that_offers_it(style):
    assert {style_names().find(name) for name in (style.name, *style.aliases)} == {style.name}
    assert len(style.attack) == 2
    needs_supers = all(named(n).is_super for n in next(iter(style.roles.values())).troops)
    for village in (maxed(hall) for hall in HALLS if style.standing_at(hall)):
        for supers in (True,) if needs_supers else (True, False):
            found = plan(village, style=style.name, supers=supers)
            assert_can_field(village, found)
            assert found.problem.bend == 0
            assert found.solution.counts.get("Healer", 5) == 5 or village.town_hall < 10
            assert housing(found.army.own, Kind.SPELL) == village.spell_space
            assert housing(found.army.own, Kind.SIEGE) == (village.town_hall >= 12)
            castle = capacity("castle_troops", village.castle_level)
            assert housing(found.army.castle, Kind.TROOP) == castle


@pytest.mark.parametrize("town_hall", HALLS)
def test_every_town_hall_has_an_army_and_from_7_a_choice_by_land_and_air(town_hall):
    found = plan(maxed(town_hall))
    assert_can_field(maxed(town_hall), found)
    offered = [war_styles()[each.style] for each in found.ranking]
    assert found.style.standing_at(town_hall) == max(s.standing_at(town_hall) for s in offered)
    assert len(plan(maxed(town_hall), supers=True).ranking) <= 25  # One menu.
    if town_hall >= 7:
        cores = [plan(maxed(town_hall), style=s.name).solution.troops[0][0] for s in offered]
        assert len(cores) >= 4
        assert {"air" in unit(core.unit_id).groups for core in cores} == {True, False}


def test_rushed_villages_get_a_full_army_of_their_own_troops():
    chance = random.Random(1)
    for _ in range(60):
        top = maxed(chance.randint(2, MAX_TOWN_HALL))
        built_to = maxed(chance.randint(1, top.town_hall))
        levels = {i: chance.randint(0 if i % 10**6 else 1, level) for i, level in built_to.levels}
        village = replace(top, levels=(), space=chance.randint(20, top.space)).with_levels(levels)
        found = plan(village, supers=True)
        assert found.style
        assert_can_field(village, found)


def test_levels_and_camps_change_a_styles_army():
    villages = [maxed(12), village_with(12, balloon=1), replace(maxed(12), space=260)]
    armies = [plan(each, style="Dragons and Balloons").solution.counts for each in villages]
    assert armies[1]["Balloon"] < armies[0]["Balloon"] and armies[2] != armies[0]


def test_the_readiest_style_follows_the_laboratory():
    assert plan(maxed(9)).style.name == "Dragons"
    village = village_with(9, dragon=1)
    found = plan(village)
    assert "Dragon" not in found.solution.counts
    shares = {each.style: each.share for each in found.ranking}
    assert list(shares.values()) == sorted(shares.values(), reverse=True)
    mine, best = (plan(v, style="Dragons").solution.strength for v in (village, maxed(9)))
    assert shares["Dragons"] == pytest.approx(mine / best)


def test_a_style_built_on_a_spell_needs_that_spell():
    village = village_with(11, clone=0)
    assert plan(maxed(11)).style.name == "Clone Dragons"
    assert "Clone Dragons" not in [each.style for each in plan(village).ranking]
    with pytest.raises(Refusal, match="Clone Spell is still locked"):
        plan(village, style="Clone Dragons")


def test_super_troops_are_the_boosted_ones_unless_asked():
    def supers(village, **request):
        return {t.name for t, _ in plan(village, **request).solution.troops if t.is_super}

    boosted = replace(maxed(15), boosted=frozenset({named("rocket balloon").id}))
    assert supers(maxed(15), style="Root Riders") == set()
    assert supers(boosted, style="Root Riders") == {"Rocket Balloon"}
    assert supers(boosted, style="Root Riders", supers=False) == set()
    assert len(supers(boosted, style="Root Riders", supers=True)) == 2
    with pytest.raises(Refusal, match="Dragon level 7"):
        plan(village_with(15, dragon=6), style="Super Dragons", supers=True)
    with pytest.raises(Refusal, match="super troop"):
        plan(boosted, "sneaky >= 1, swb >= 1, super giant >= 1", supers=True)


@pytest.mark.parametrize(
    "rules",
    [
        "no dragons",
        "no air",
        "goblin >= 30",
        "giant >= 40",
        "no ground, no dark",
        "healer = 2, 5 wb >= giant, giant >= 10",
        "no air, no ranged, no dark, no giants, no pekka",
    ],
)
def test_a_players_rules_outrank_the_default_style(rules):
    found = plan(maxed(9), rules)
    assert all(rule.holds(found.solution.counts) for rule in parse_rules(rules, every_troop()))
    assert_can_field(maxed(9), found)


def test_a_small_rule_keeps_most_of_the_style():
    counts = plan(maxed(9), "goblin = 5", style="Dragons").solution.counts
    assert counts["Goblin"] == 5 and counts["Dragon"] >= 9


@pytest.mark.parametrize("style", [None, FREE, "Dragons"])
def test_a_conflict_quotes_its_rules_and_no_others(style):
    with pytest.raises(Refusal) as refusal:
        plan(maxed(9), "archer >= 3, dragon >= 8, no goblins, Giants >= 13, wb <= 9", style=style)
    message = str(refusal.value)
    assert "“dragon >= 8” and “Giants >= 13”" in message and message.count("“") == 2


def test_a_locked_troop_is_refused_only_where_a_rule_needs_it():
    assert plan(maxed(5), "no dragons, balloon + dragon >= 1").solution.counts["Balloon"] >= 1
    with pytest.raises(Refusal, match="Dragon is locked until TH7"):
        plan(maxed(5), "dragon >= 1")


def test_a_style_is_one_file(tmp_path):
    (tmp_path / "minions.toml").write_text(NEW_STYLE)
    assert load_styles(tmp_path, Style)["Minions"].standing_at(9) == 10


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('["Minion"]', '["Minon"]'),
        ("percent", "percents"),
        ("[90, 100]", "[90, 10]"),
        ("true", "false"),
    ],
)
def test_a_mistake_in_a_style_names_its_file(tmp_path, right, wrong):
    (tmp_path / "minions.toml").write_text(NEW_STYLE.replace(right, wrong))
    with pytest.raises(ValueError, match=r"minions\.toml"):
        load_styles(tmp_path, Style)
