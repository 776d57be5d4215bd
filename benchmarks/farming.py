"""/upgrades on rushed TH17s, and /loot on a long log, through the real handlers.

Each is timed beside /troops list, which does next to nothing, with no answer cached.
"""

import asyncio
import math
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.commands import handlers_of, load_cogs
from cogs.runtime.game_api.client import GameApi
from cogs.runtime.jobs.workers import ThreadWorkers
from cogs.runtime.settings import Settings
from db.engine.database import Database
from db.villages import Villages
from solver.clans.army import style_bounds
from solver.clans.gamedata.upgradables import BuildingId
from solver.clans.loot.battle_log import LOG_LENGTH
from solver.clans.village.record import Record, Source
from solver.clans.village.state import maxed
from solver.common.durations import DAY
from solver.warm_up import warm_up
from tests.support.battles import battle, serve_log
from tests.support.buildings import built_up
from tests.support.game_api import Api
from tests.support.villages import TAG

RUNS = 15
RAIDS = 100_000
YEARS = 5
TARGET_MS = 1000


def rushed_th17(chance):
    """Each unit and building is at the most for a Town Hall from 10 to 16, the laboratory at 17."""
    levels = {
        unit_id: dict(maxed(chance.randint(10, 16)).levels).get(unit_id, 1)
        for unit_id, _ in maxed(17).levels
    }
    built = built_up(chance.randint(10, 16), laboratory=[15]).buildings
    built = tuple(each for each in built if each.id != BuildingId.TOWN_HALL)
    return Record(Source.EXPORTED, 17, levels, buildings=built)


def fill_log(path, village_id, chance):
    """Raids that nobody spent or counted, into storages of 20M."""
    now = int(time.time())
    rows = [
        (village_id, at, *(chance.randrange(most) for most in (10**6, 10**6, 10**4)), army)
        for at in sorted(now - chance.randrange(YEARS * 365 * DAY) for _ in range(RAIDS))
        for army in [f"army {chance.randrange(8)}"]
    ]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(
            """INSERT INTO loot (user_id, village_id, kind, at, counts_at, gold, elixir, dark, army,
                gold_room, elixir_room, dark_room)
            VALUES (1, ?1, 'raid', ?2, ?2, ?3, ?4, ?5, ?6, 2e7, 2e7, 4e5)""",
            rows,
        )


async def timed(call, command, **options):
    """Milliseconds by the clock and by the processor, and the reply."""
    call.app.answers.clear()
    style_bounds.recall.cache_clear()
    clock, processor = time.perf_counter(), time.process_time()
    reply = await call.app.handlers[command].respond(call, **options)
    return 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor), reply


def report(title, runs, baseline):
    clock, processor = ([run[column] for run in runs] for column in (0, 1))
    print(
        f"{title:32}{median(clock):8.1f}{max(clock):8.1f}{median(processor):8.1f}"
        f"{median(clock) / baseline:8.0f}{max(clock) / TARGET_MS:8.0%}"
    )


async def measure(call, path, api):
    chance, villages = random.Random(1), Villages(call.db, 1)
    await villages.add("Main", rushed_th17(chance), TAG)

    async def on_new_villages(command, **options):
        runs = []
        for _ in range(RUNS + 1):
            await villages.revise(await villages.current(), rushed_th17(chance))
            runs.append(await timed(call, command, **options))
        return runs[1:]

    baseline = median(run[0] for run in await on_new_villages("troops list"))
    print(f"/troops list takes {baseline:.2f} ms")
    print(f"{'ms':32}{'median':>8}{'most':>8}{'CPU':>8}{'× list':>8}{'of 1 s':>8}")
    for army in (None, "farming", "free"):
        runs = await on_new_villages("upgrades", army=army)
        assert all(len(run[2].data["research"]) > 20 for run in runs)
        report(f"/upgrades army:{army or 'default'}", runs, baseline)
    report("/farm", await on_new_villages("farm"), baseline)

    fill_log(path, (await villages.current()).id, chance)
    await timed(call, "loot stats", timezone="America/New_York")
    for command, options in (("loot stats", {}), ("loot add", {"gold": "450k"})):
        runs = [await timed(call, command, **options) for _ in range(RUNS)]
        assert runs[0][2].data.get("raids", RAIDS) == RAIDS
        report(f"/{command}, {RAIDS:,} raids", runs, baseline)

    for new in (LOG_LENGTH, 0):
        runs = []
        for run in range(RUNS):
            if new:
                first = int(time.time()) - DAY + run * LOG_LENGTH
                serve_log(api, [battle(first + n, 450_000 + n) for n in range(LOG_LENGTH)])
            runs.append(await timed(call, "loot sync"))
        assert runs[-1][2].data["added"] == new
        report(f"/loot sync, {new} new", runs, baseline)


async def main():
    warm_up()
    with tempfile.TemporaryDirectory() as folder, Api() as api:
        path = Path(folder) / "warcamp.db"
        db, client = await Database.open(path), GameApi(api.url, "key", rate=math.inf)
        try:
            settings, workers = Settings(warcamp_db=path), ThreadWorkers()
            app = App(settings, db, handlers_of(load_cogs()), workers, workers, client)
            await measure(Call(app, 1, "Benchmark"), path, api)
        finally:
            await client.close()
            await db.close()


if __name__ == "__main__":
    asyncio.run(main())
