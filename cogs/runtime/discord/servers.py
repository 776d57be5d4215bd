"""Erase a server's data when the bot is removed from it.

What the database cannot take at the time is logged there, and done at the next start.
"""

from collections.abc import Iterable
from contextlib import suppress

import discord

from db.engine.database import Database
from db.engine.trouble import StorageTrouble
from db.memberships import Memberships
from db.privacy import ServerData


async def joined(db: Database, bot: discord.Client, servers: Iterable[discord.Guild]) -> None:
    with suppress(StorageTrouble):
        await _memberships(db, bot).add(each.id for each in servers)


async def left(db: Database, server_id: int) -> None:
    with suppress(StorageTrouble):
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
