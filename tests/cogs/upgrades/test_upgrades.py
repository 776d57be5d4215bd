import json

import pytest

from solver.clans.gamedata.upgradables import units
from tests.support.buildings import export_with, thing
from tests.support.villages import as_file


def test_json_lists_everything_that_can_be_started_best_first(warcamp):
    warcamp("troops", "set", "--town-hall", 9, "--levels", "giant 4, hog 2")
    giant, hog = warcamp("upgrades", "--army", "Farming", "--json").json["research"]
    step = thing("giant").at(5)
    expected = {"name": "Giant", "level": 5, "cost": step.cost, "seconds": step.seconds}
    assert giant.items() >= {**expected, "resource": "Elixir"}.items() and giant["gain"] > 0
    assert (hog["name"], hog["resource"], hog["gain"]) == ("Hog Rider", "Dark Elixir", 0)


async def test_a_typed_village_gets_the_order_and_its_assumption(player):
    assert (await player.types("upgrades")).refused
    await player.types("troops set", town_hall=9, levels="hog 2")
    text = (await player.types("upgrades", army="dragons")).text
    assert "assume TH9's Laboratory, level 7" in text and "1. Camps." in text
    assert "are maxed for TH9" in text and "research Hog Rider 3" in text
    assert "idle" not in text and "→" not in text


async def test_an_export_gets_a_checklist_and_an_idle_laboratory_is_pointed_out(player):
    export = export_with(9, built={"camp": [6, 6, 7, 7], "hut": [1] * 4}, giant=4)
    await player.types("troops import", file=as_file(export))
    summary = await player.types("upgrades", army="farm")
    for words in ("laboratory was idle", "2 × Army Camp 6 → 7", "4 builders were idle", "2,000"):
        assert words in summary.text
    assert "Walls" not in summary.text and "Before it finishes" in summary.text
    by_cost = await player.presses(summary, "Rank by cost")
    assert (
        "Giant 5 next: it adds most to your Giants and Goblins army for its price" in by_cost.text
    )
    assert "Army Camp" not in (await player.presses(by_cost, "All research")).text


async def test_a_timer_is_under_way_until_it_runs_out_and_then_asks_for_an_import(player, env):
    export = export_with(9, timers={"giant": 30}, giant=4, archer=4)
    await player.types("troops import", file=as_file(export))
    running = (await player.types("upgrades", army="farming")).text
    assert "Under way: Giant 5" in running and "/troops import" not in running
    await env.advance_time(31)
    ended = (await player.types("upgrades", army="farming")).text
    assert "/troops import" in ended and "Archer 5" in ended and "Giant 6" not in ended


async def test_a_saved_army_can_be_the_one_to_improve(player):
    await player.types("troops set", town_hall=9, levels="giant 4, wizard 2")
    await player.types("armies save", name="Dragons", link="u55x6")
    assert "Research Wizard 3 next" in (await player.types("upgrades", army="dragons")).text
    unknown = await player.types("upgrades", army="hoggs and")
    assert unknown.refused and "saved armies" in unknown.text


@pytest.mark.parametrize("sample", ["th10_2025-11", "th17_2025-09"])
def test_real_exports_list_exactly_the_research_that_they_can_start(warcamp, shared, sample):
    path = shared / f"clans/samples/export_{sample}.json"
    export = json.loads(path.read_text())
    laboratory = next(row["lvl"] for row in export["buildings"] if row["data"] == thing("lab").id)
    expected = {
        (each.name, row["lvl"] + 1)
        for row in export["units"] + export["spells"] + export["siege_machines"]
        if "timer" not in row and (each := units()[row["data"]])
        if (step := each.levels.get(row["lvl"] + 1)) and step.laboratory <= laboratory
    }
    warcamp("troops", "import", "--file", path)
    research = warcamp("upgrades", "--json").json["research"]
    assert {(row["name"], row["level"]) for row in research} == expected
    rates = [row["gain"] / row["seconds"] for row in research]
    assert rates == sorted(rates, reverse=True)
