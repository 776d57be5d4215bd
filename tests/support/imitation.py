"""The real bot on simcord, outside pytest: for the preview and the database fixture."""

from contextlib import asynccontextmanager

import simcord

from bot import Warcamp
from cogs.runtime.app import App
from cogs.runtime.commands import handlers_of, load_cogs
from cogs.runtime.jobs.workers import ThreadWorkers
from cogs.runtime.settings import Settings
from db.engine.database import Database
from tests.support.players import Server


@asynccontextmanager
async def imitation(database):
    """Yields the environment and a server in it. No token is read, and nothing is contacted."""
    settings = Settings.model_construct(warcamp_db=database, warcamp_commands_per_minute=1000)
    cogs, db = load_cogs(), await Database.open(database)
    bot = Warcamp(App(settings, db, handlers_of(cogs), ThreadWorkers(), ThreadWorkers()), cogs)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=120) as env:
            yield env, Server(env)
            await bot.close()
    finally:
        await db.close()
