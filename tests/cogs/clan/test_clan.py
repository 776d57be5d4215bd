from cogs.loot.book import now
from db.loot import LootLog
from solver.clans.loot.days import start_of_week
from solver.clans.village.resources import Loot
from tests.support.players import Server


async def joins(server, name, town_hall, **options):
    member = server.join(name)
    await member.types("troops set", town_hall=town_hall, **options)
    await member.types("clan join")
    return member


async def everything_seen_by(player):
    answers = [
        await player.types("clan roster"),
        await player.types("clan donors", troop="archer"),
        await player.types("clan board"),
    ]
    return [each.text for each in answers]


async def test_a_member_appears_only_while_joined_and_only_in_that_server(env, player):
    await player.types("troops set", town_hall=9)
    await player.types("loot add", gold="450k")
    elsewhere = Server(env, "Other").join(player)
    assert not any("ada" in text for text in await everything_seen_by(player))
    await player.types("clan join")
    assert all("ada" in text for text in await everything_seen_by(player))
    assert not any("ada" in text for text in await everything_seen_by(elsewhere))
    assert (await elsewhere.types("clan leave")).refused
    await player.types("clan leave")
    assert not any("ada" in text for text in await everything_seen_by(player))
    await player.types("clan join")
    await elsewhere.types("clan leave", everywhere=True)
    assert "ada" not in (await player.types("clan roster")).text


async def test_the_roster_goes_by_town_hall_and_shows_only_joined_villages(server, player):
    await player.types("clan join")
    cy = await joins(server, "cy", 9, village="Main")
    await cy.types("troops set", village="Secret", town_hall=15)
    await cy.types("troops set", village="Mini", town_hall=12)
    await cy.types("clan join")
    roster = (await player.types("clan roster")).text
    assert "TH12 (1)\ncy (Mini)\nTH9 (1)\ncy (Main)\nNo village yet\nada" in roster
    await cy.types("clan leave", village="Mini")
    assert "\nTH9 (1)\ncy\n" in (await player.types("clan roster")).text


async def test_donors_are_capped_by_my_castle_and_raised_by_the_clan(server, player):
    await joins(server, "high", 15)
    await joins(server, "low", 9, levels="dragon 3")
    await joins(server, "none", 6)
    await player.types("troops set", town_hall=9)
    donors = (await player.types("clan donors", troop="drags")).text
    assert "high: level 6 (has 10)\nlow: level 3" in donors and "none" not in donors
    perk = await player.types("clan donors", troop="dragon", clan_level=10)
    assert "low: level 5 (has 3)" in perk.text
    assert "needs a boost" in (await player.types("clan donors", troop="sneaky goblin")).text
    assert "no room" in (await player.types("clan donors", troop="blimp")).text
    assert (await player.types("clan donors", troop="king")).refused


async def test_the_board_counts_this_weeks_raids_alone(player, other_player, db):
    last_week = start_of_week(now()) - 1
    await LootLog(db, player.id, None).append("raid", last_week, Loot(gold=10**7), lambda h: h)
    for member, options in ((player, {"gold": "400k"}), (other_player, {"dark": "5k"})):
        await member.types("clan join")
        await member.types("loot add", **options)
    await player.types("loot balance", gold="9m")
    board = (await player.types("clan board")).text
    assert "1. bo: 5,000 dark elixir (1 raid)\n2. ada: 400k gold (1 raid)" in board


async def test_only_a_manager_removes_a_member(server, player, other_player):
    await player.types("clan join")
    assert (await other_player.types("clan remove", member="ada")).refused
    await server.join("chief", manager=True).types("clan remove", member="ADA")
    assert "0 members" in (await player.types("clan roster")).text
