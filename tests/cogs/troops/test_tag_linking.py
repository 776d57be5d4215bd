"""/troops link and refresh, against an imitation of the API on loopback."""

import json

import pytest

from cogs.runtime.call import Call
from cogs.shared.undo import changes_of
from cogs.shared.village_refresh import refresh_village
from db.villages import Villages
from tests.support.villages import TAG, api_player, as_file, export_of, named


def test_with_no_token_it_points_to_import(warcamp):
    refused = warcamp("troops", "link", "--tag", TAG)
    assert refused.status == 2 and "COC_API_TOKEN" in refused.err and "troops import" in refused.err


async def test_link_reads_levels_and_boosts_and_owns_up_to_assumed_camps(game_api, player):
    game_api.body = api_player(12, boosted=["Super Dragon"], baby_dragon=2)
    linked = await player.types("troops link", tag="2ppojyrq")
    assert game_api.asked == ("/v1/players/%232PP0JYRQ", "Bearer secret-key")
    assert "Chief" in linked.text and "assumed the most for TH12" in linked.text
    assert "Baby Dragon 2/" in (await player.types("troops show")).text
    assert "Super Dragons" in (await player.types("army")).choices


def test_refresh_keeps_the_camps_of_an_export(game_api, warcamp, tmp_path):
    export = export_of(10, archer=2)
    next(row for row in export["buildings"] if row["data"] == 1000000)["lvl"] = 7
    (tmp_path / "export").write_text(json.dumps(export))
    warcamp("troops", "import", "--file", "export")
    game_api.body = api_player(11, archer=5)
    village = warcamp("troops", "refresh", "--json").json
    assert (village["town_hall"], village["space"], village["levels"]["Archer"]) == (11, 220, 5)
    assert "kept those of your export of 1 Jan 2026" in village["notes"][1]


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (404, {"reason": "notFound"}, "No player has the tag"),
        (503, {"reason": "inMaintenance"}, "maintenance"),
        (200, {"tag": TAG, "townHallLevel": 9}, "not a player"),
    ],
)
def test_a_failed_refresh_names_the_cause_and_keeps_the_levels(
    game_api, warcamp, status, body, cause
):
    game_api.body = api_player(9, archer=3)
    before = warcamp("troops", "link", "--tag", TAG, "--json").json
    game_api.status, game_api.body = status, body
    refused = warcamp("troops", "refresh")
    assert refused.status == 2 and cause in refused.err
    assert warcamp("troops", "list", "--json").json["villages"][0]["levels"] == before["levels"]


def test_real_players(game_api, warcamp, shared):
    for sample in sorted((shared / "clans/samples").glob("api_player_*.json")):
        game_api.body = real = json.loads(sample.read_text())
        village = warcamp("troops", "link", "--tag", real["tag"], "--json").json
        home = {row["name"]: row["level"] for row in real["troops"] if row["village"] == "home"}
        assert village["levels"].get("Baby Dragon") == home.get("Baby Dragon")
        assert "Super Barbarian" not in village["levels"]
        assert village["town_hall"] == real["townHallLevel"]
        assert village["levels"].get("Barch Squad") == home.get("Barch Squad")
        assert "newer than my data" not in " ".join(village["notes"])
        army = warcamp("army", "--json").json
        assert army["space"] == village["space"] and set(army["troops"]) <= set(home)


async def test_a_typed_village_becomes_the_linked_one(game_api, player, db):
    await player.types("troops set", town_hall=10, space=225)
    game_api.body = api_player(10, archer=2)
    await player.types("troops link", tag=TAG)
    (only,) = await Villages(db, player.id, 0).all()
    assert (only.tag, only.source, only.village.space) == (TAG, "linked", 225)


async def test_a_refresh_unasked_keeps_the_export_and_leaves_no_undo(game_api, env, player, db):
    await player.types("troops import", file=as_file(export_of(10, archer=2)))
    await player.types("troops set", village="Mini", town_hall=5)
    mini, before = await Villages(db, player.id, 0).all()
    game_api.body = api_player(10, archer=4)
    call = Call(env.bot.app, player.id, "")
    after = await refresh_village(call, before.id)
    assert after.village.level(named("archer")) == 4
    assert after.village.buildings == before.village.buildings
    assert await Villages(db, player.id, 0).all() == [mini, after]
    assert await refresh_village(call, mini.id) is None
    assert not await changes_of(call).recent()
