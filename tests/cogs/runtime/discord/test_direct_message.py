import pytest
from discord.ext.commands import Cog

from cogs.runtime.commands import action, message_command
from cogs.runtime.reply import Action, Button, Question, Reply


class Echo(Cog):
    @message_command("Read it")
    async def read(self, call, file):
        text = (await call.read(file)).decode()
        if text == "older":
            raise Question("Are you sure?", [Button("Yes", Action("sure"))])
        return Reply(file.name, text)

    @action("sure")
    async def sure(self, call):
        return Reply("Taken")


@pytest.fixture
def new_cogs():
    return lambda: [Echo()]


async def test_a_dm_is_read_as_its_file_or_else_its_text(player):
    assert (await player.sends_dm("pasted")).text == "message.txt\npasted"
    assert (await player.sends_dm("here", ("a.json", b"{}"))).text == "a.json\n{}"
    assert "over 1 MB" in (await player.sends_dm(file=("big", b" " * 1_000_001))).text


async def test_the_message_command_answers_in_private(player):
    answer = await player.uses_on_message("Read it", file=("a.json", b"{}"))
    assert answer.private and answer.text == "a.json\n{}"


async def test_a_refusal_can_offer_a_way_on(player):
    for asked in (await player.sends_dm("older"), await player.uses_on_message("Read it", "older")):
        assert asked.refused and (await player.presses(asked, "Yes")).text == "Taken"


async def test_talk_in_a_server_is_not_answered(player, server):
    await player.actor.send(server.channel, "pasted")
    assert server.posts == player.dms == []
