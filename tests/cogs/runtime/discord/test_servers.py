import pytest

from db.memberships import Memberships
from db.timed_work import Agenda
from tests.support.players import Server


@pytest.fixture
def new_cogs():
    return list


async def servers_with_rows(db):
    return {row["server_id"] for row in await db.all("SELECT server_id FROM timed_work")}


async def test_a_servers_rows_go_when_the_bot_is_removed(env, db):
    ours, theirs = Server(env).guild.id, Server(env).guild.id
    await env.settle()
    for server_id in (ours, theirs):
        env.bot.dispatch("guild_join", env.bot.get_guild(server_id))  # simcord does not.
        await Agenda(db, server_id=server_id).set("poll", 0)
    await env.settle()
    env.backend.remove_guild(theirs)
    await env.settle()
    assert await servers_with_rows(db) == {ours}
    assert await Memberships(db, env.bot.user.id).all() == [ours]


async def test_a_start_erases_only_servers_that_this_bot_has_lost(env, server, db, new_bot):
    lost, never_joined, another_bots = 1, 2, 3
    await env.settle()
    await Memberships(db, env.bot.user.id).add([lost])
    await Memberships(db, env.bot.user.id + 1).add([another_bots])
    for server_id in (lost, never_joined, another_bots, server.guild.id):
        await Agenda(db, server_id=server_id).set("poll", 0)
    await env.restart_bot(new_bot())
    assert await servers_with_rows(db) == {never_joined, another_bots, server.guild.id}
