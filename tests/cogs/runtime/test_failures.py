import pytest
from discord.ext.commands import Cog

from cogs.runtime.call import Call
from cogs.runtime.commands import slash
from cogs.runtime.failures import SAVED, Unfinished
from cogs.runtime.reply import Reply
from db.timed_work import Agenda


class Unlucky(Cog):
    @slash("unlucky")
    async def unlucky(self, call: Call, write: bool) -> Reply:
        """Fail, perhaps after a write"""
        if write:
            await Agenda(call.db, user_id=call.user_id).set("nothing", 0)
        raise Unfinished("I am busy. Try again.")


@pytest.fixture
def new_cogs():
    return lambda: [Unlucky()]


async def test_only_a_command_that_wrote_nothing_is_told_to_try_again(player):
    assert (await player.types("unlucky", write=True)).text == SAVED
    assert (await player.types("unlucky", write=False)).text == "I am busy. Try again."
