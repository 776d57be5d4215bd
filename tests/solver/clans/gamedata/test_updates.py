import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bot
from solver.clans.gamedata.library import library_specs
from solver.clans.gamedata.updates import UPDATES, GameDataError, Update
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId, buildings, upgradable
from solver.clans.village.state import maxed
from tests.support.villages import export_of, named


def update_with(tmp_path, text):
    path = tmp_path / f"2099-01-31-th{MAX_TOWN_HALL + 1}.toml"
    path.write_text(text)
    return Update.at(path)


def test_no_row_repeats_what_clashy_py_says():
    specs = library_specs()
    needless = [f"{each.path.name}: {row}" for each in UPDATES for row in each.lay_over(specs)]
    assert not needless, "Delete these rows:\n" + "\n".join(needless)


def test_a_row_is_needless_once_the_library_has_all_of_it(tmp_path):
    specs = library_specs()
    dragon = specs[named("Dragon").id]["levels"]
    hitpoints = f"hitpoints.1 = [{dragon[1]['hitpoints']}, 5]"
    update = update_with(
        tmp_path, f"[Dragon]\nspace = 20\ncost.2 = {dragon[2]['cost']}\n{hitpoints}"
    )
    assert update.lay_over(specs) == ["Dragon: space", "Dragon: cost.2"]
    assert dragon[2]["hitpoints"] == 5


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[Dargon]\ncost.2 = 1", "Dargon is unknown"),
        ("[Dragon]\nprice.2 = 1", "Dragon: price is not a figure"),
        ("[Dragon]\ncost = 1", "needs a level"),
        ("[Dragon]\ncost.2 = '1m'", "cannot be '1m'"),
        ("[Dragon]\nhours.2 = [1, -1]", "cannot be -1"),
        ("[Dragon]\nspace = 'big'", "cannot be 'big'"),
        ("[Dragon]\ntown_hall.50 = 9", "needs a town_hall for level"),
        ("[Imp]\nid = 4_000_900", "needs a kind"),
        ("[Imp]\nid = 4_000_900\nkind = 'troop'\nspace = 1", "needs building, building_level"),
        ("[Imp]\nid = 4_000_008\nkind = 'helper'\ntown_hall.1 = 1", "has the id of Dragon"),
        ("[tables.capacities]\ncamp.3 = 1", "camp lacks level 2"),
        ("[tables.capacities]\ntent.1 = 1", "tent is not a list"),
        ("[tables.capacity]\ncamp.1 = 1", "tables.capacity is not a table"),
    ],
)
def test_a_mistake_in_an_update_is_named(tmp_path, text, complaint):
    update = update_with(tmp_path, text)
    with pytest.raises(GameDataError, match=f"{update.path.name}: .*{complaint}"):
        update.lay_over(library_specs())
        update.extend("capacities", {"camp": [20]})


def test_novembers_prices_and_levels_match_their_source(shared):
    source = json.loads((shared / "clans/update-2026-11.json").read_text())
    checked = 0
    for section in ("buildings", "traps", "troops", "spells", "heroes", "pets", "guardians"):
        for item in source[section].values():
            ours = upgradable(item["_id"])
            if getattr(ours, "seasonal", False):
                continue
            for row in item["levels"]:
                level, above = ours.levels[row["level"]], ours.at(row["level"] + 1)
                figures = {"build_cost": level.cost, "build_time": level.seconds}
                figures["hitpoints"] = level.hitpoints
                if row.get("upgrade_cost") != 0 and getattr(ours, "has_own_level", True):
                    figures |= {"upgrade_cost": above.cost, "upgrade_time": above.seconds}
                for key in figures.keys() & row.keys():
                    assert figures[key] == row[key], (ours, row)
                    checked += 1
    assert checked > 1000


def test_the_top_levels_are_those_that_the_api_gives(shared):
    player = json.loads((shared / "clans/samples/api_player_th19_2026-11.json").read_text())
    for row in [*player["troops"], *player["spells"], *player["heroes"], *player["heroEquipment"]]:
        if row.get("village", "home") == "home" and not named(row["name"]).is_super:
            assert named(row["name"]).max_level(player["townHallLevel"]) == row["maxLevel"], row


NEXT = MAX_TOWN_HALL + 1
CAMP, CASTLE, AIR_DEFENSE = (
    buildings()[each].max_level() + 1
    for each in (BuildingId.CAMP, BuildingId.CASTLE, BuildingId.AIR_DEFENSE)
)
DRAGON = named("Dragon").max_level() + 1
NEXT_UPDATE = f"""
[tables.capacities]
camp.{CAMP} = 100
castle_troops.{CASTLE} = 77

["Town Hall"]
town_hall.{NEXT} = {MAX_TOWN_HALL}
cost.{NEXT} = 30_000_000
hours.{NEXT} = 360

["Army Camp"]
town_hall.{CAMP} = {NEXT}
cost.{CAMP} = 29_000_000
hours.{CAMP} = 300

["Clan Castle"]
town_hall.{CASTLE} = {NEXT}
cost.{CASTLE} = 29_000_000
hours.{CASTLE} = 300

["Air Defense"]
town_hall.{AIR_DEFENSE} = {NEXT}
hitpoints.{AIR_DEFENSE} = 2345

[Dragon]
town_hall.{DRAGON} = {NEXT}
hitpoints.{DRAGON} = 9000
dps.{DRAGON} = 600

["Yeti Squad"]
id = 4_000_900
kind = "troop"
resource = "Elixir"
building = "Squad Barracks"
building_level = 1
space = 40
members = {{ Yeti = 3 }}
town_hall.1 = 8
"""
RUN_COMMANDS = """
import sys, bot
for command in sys.argv[1:]:
    assert bot.main(command.split()) == 0, command
    print("<end>")
"""


def test_the_next_town_hall_is_one_data_file(tmp_path, warcamp):
    export = export_of(MAX_TOWN_HALL)
    ahead = {BuildingId.TOWN_HALL: NEXT, BuildingId.CAMP: CAMP, BuildingId.CASTLE: CASTLE}
    for row in [*export["buildings"], *export["units"]]:
        row["lvl"] = (ahead | {named("Dragon").id: DRAGON}).get(row["data"], row["lvl"])
    (tmp_path / "export.json").write_text(json.dumps(export))
    assert warcamp("troops", "import", "--file", "export.json").status == 0
    assert "newer than" in warcamp("zap").out

    source, copy = Path(bot.__file__).parent, tmp_path / "next"
    for package in ("cogs", "db", "solver"):
        shutil.copytree(source / package, copy / package)
    shutil.copy(source / "bot.py", copy)
    update_with(copy / UPDATES[-1].path.parent.relative_to(source), NEXT_UPDATE)
    commands = [
        "zap --json",
        "army --json",
        f"farm --town-hall {NEXT} --json",
        "troops show",
        "upgrades",
        f"raid --enemy {NEXT}",
        "armies check --link u10x900 --json",
    ]
    arguments = [sys.executable, "-c", RUN_COMMANDS, *commands]
    done = subprocess.run(arguments, cwd=copy, capture_output=True, text=True)
    assert done.returncode == 0 and not done.stderr, done.stderr
    zap, army, farm, shown, _, raid, link = done.stdout.split("<end>")[:-1]

    assert json.loads(zap)["targets"][0][0]["hitpoints"] == 2345
    assert maxed(MAX_TOWN_HALL).space < 400 == json.loads(army)["space"]
    assert json.loads(farm)["space"] == json.loads(link)["space"] == 400
    assert f"TH{NEXT}" in shown and f"TH{NEXT}" in raid
    assert "newer than" not in zap + army + shown
