"""Erase a server's data when the bot is removed from it."""

from collections.abc import Iterable

import discord

from db.engine.database import Database
from db.memberships import Memberships
from db.privacy import ServerData


async def joined(db: Database, bot: discord.Client, servers: Iterable[discord.Guild]) -> None:
    await _memberships(db, bot).add(each.id for each in servers)


async def left(db: Database, server_id: int) -> None:
    await ServerData(db, server_id).erase()


async def catch_up(db: Database, bot: discord.Client) -> None:
    """Do what was missed while offline. A server in an outage is still among `bot.guilds`.

    Having rows is no sign of a lost membership: a user's own installation of the bot works in
    servers that it never joined.
    """
    await joined(db, bot, bot.guilds)
    for server_id in await _memberships(db, bot).all():
        if not bot.get_guild(server_id):
            await left(db, server_id)


def _memberships(db: Database, bot: discord.Client) -> Memberships:
    assert bot.user
    return Memberships(db, bot.user.id)
