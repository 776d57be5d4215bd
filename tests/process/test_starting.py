"""The real `warcamp run`, over sockets."""

import json

import pytest

from solver.clans.army.links import housing, read_link
from solver.clans.gamedata.upgradables import Kind
from tests.support.bot_process import BotProcess
from tests.support.stand_in import APPLICATION_ID, Fault
from tests.support.villages import export_of


async def test_the_bot_syncs_logs_its_invite_and_answers_everywhere(discord, bot):
    assert f"client_id={APPLICATION_ID}" in bot.log
    assert {"army", "troops", "farm", "help"} <= {each["name"] for each in discord.commands}
    for command in discord.commands:
        assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], [0, 1])

    saved = await discord.ask(1, "troops import", file=json.dumps(export_of(10)).encode())
    assert saved.private and "TH10" in saved.text
    for where in ("server", "dm", "elsewhere"):
        army = await discord.ask(1, "army", where=where)
        assert housing(read_link(army.link).own, Kind.TROOP) == 240
        assert army.message["allowed_mentions"] == {"parse": []}
    assert bot.database.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("token", "words"), [("", "Set DISCORD_TOKEN"), ("a.b.c-d", "rejected")])
async def test_a_missing_or_rejected_token_gets_one_sentence(discord, tmp_path, token, words):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN=token)
    assert await bot.exit_status() == 2
    (sentence,) = bot.log.splitlines()
    assert words in sentence and "a.b.c-d" not in sentence


async def test_a_refused_sync_gets_one_sentence(discord, tmp_path):
    discord.faults["sync"].append(Fault(403, 50001))
    bot = BotProcess(discord, tmp_path, WARCAMP_WORKERS="1")
    assert await bot.exit_status() == 2
    (sentence,) = bot.log.splitlines()
    assert "refused my commands" in sentence and "50001" in sentence
