"""The real bot on simcord, outside pytest: for the preview and the database fixture."""

import math
from contextlib import asynccontextmanager

import simcord

from bot import Warcamp
from cogs.runtime.app import App
from cogs.runtime.commands import handlers_of, load_cogs
from cogs.runtime.game_api.client import GameApi
from cogs.runtime.jobs.workers import ThreadWorkers
from cogs.runtime.settings import Settings
from db.engine.database import Database
from tests.support.game_api import Api
from tests.support.players import Server
from tests.support.tour import serve_game


@asynccontextmanager
async def imitation(database):
    """Yields the environment and a server in it. No token is read, and the game is a stand-in."""
    settings = Settings.model_construct(warcamp_db=database, warcamp_commands_per_minute=1000)
    cogs, db = load_cogs(), await Database.open(database)
    try:
        with Api() as game:
            api = GameApi(game.url, "key", rate=math.inf)
            app = App(settings, db, handlers_of(cogs), ThreadWorkers(), ThreadWorkers(), api)
            async with simcord.run(
                bot := Warcamp(app, cogs), shard_count=1, settle_timeout=120
            ) as env:
                serve_game(game)
                yield env, Server(env)
                await bot.close()
    finally:
        await db.close()
