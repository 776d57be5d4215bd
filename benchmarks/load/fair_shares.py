"""How long others wait while three users send the costliest legal input, each once a second.

Usage: python benchmarks/load/fair_shares.py [the names of some of the inputs]
"""

import asyncio
import itertools
import json
import random
import sqlite3
import sys
import time
from contextlib import closing
from statistics import median

from driver import MIX, UNIT_SECTIONS, bot_with, script_of

from cogs.runtime.timed.scheduler import ROUND_SECONDS
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId, Kind, buildings
from solver.clans.village.state import maxed
from tests.support.catalogues import hard_catalogue
from tests.support.villages import export_of

HEAVY_USERS = (9001, 9002, 9003)
USERS = range(1, 101)
SECONDS = ROUND_SECONDS + 3
ORDINARY_A_SECOND = 4
_KEPT = (BuildingId.TOWN_HALL, BuildingId.CASTLE)
CONFLICT = ", ".join(f"u{number} >= 2" for number in range(50))


def rushed_export():
    """The top Town Hall and castle, with all else at level 1, the most to plan and to zap."""
    export = export_of(MAX_TOWN_HALL) | {"timestamp": int(time.time())}
    export["buildings"] = [
        {"data": each.id, "cnt": each.count(MAX_TOWN_HALL)}
        for each in buildings().values()
        if each.count(MAX_TOWN_HALL) and each.id not in _KEPT and not each.at(1).parts
    ]
    for section in (*UNIT_SECTIONS, "buildings"):
        for row in export[section]:
            row["lvl"] = 1
    export["buildings"] += [{"data": each, "lvl": len(buildings()[each].levels)} for each in _KEPT]
    return json.dumps(export).encode()


def hard_equations(seed):
    """Three equations with large weights, which run to the solver's time limit."""
    chance = random.Random(seed)
    troops = chance.sample(maxed(MAX_TOWN_HALL - 1).owned(Kind.TROOP), 25)
    rows = ({troop.name: chance.randint(1, 9999) for troop in troops} for _ in range(3))
    return "; ".join(
        " + ".join(f"{weight} {name}" for name, weight in row.items())
        + f" = {sum(row.values()) // 2}"
        for row in rows
    )


# The command for the nth message. No two are equal, so none is answered from the cache.
INPUTS = {
    "none": None,
    "long-rules": lambda n: ("army", {"rules": ", ".join(["wb-" * 325 + f"wb <= {n}"] * 6)}),
    "equations": lambda n: ("army", {"town_hall": MAX_TOWN_HALL - 1, "rules": hard_equations(n)}),
    "conflict": lambda n: ("army", {"catalogue": "hard", "space": 1000 - n, "rules": CONFLICT}),
    "tradeoff": lambda n: ("tradeoff", {"catalogue": "hard", "space": 1000 - n}),
    "zap": lambda n: (
        "zap",
        {
            "targets": "mono+xbow+inferno+scatter, revenge+spiky tower+rico+firespitter",
            "donated": ", ".join(f"zap {level}" for level in (14, 13, 12 - n % 8, 11 - n // 8)),
        },
    ),
    "plan": lambda n: (
        "plan",
        {"heroes_up": "league", "income": f"{5000 + n}k gold, 9m elixir, 90k dark"},
    ),
    "war": lambda n: (
        "war plan",
        {"ours": "50x16", "theirs": f"{1 + n % 49}x{17 - n // 49}, {49 - n % 49}x15"},
    ),
}


async def at_intervals(seconds, sends):
    """Send on time, whether or not the last has been answered."""
    start, sent = time.perf_counter(), []
    for number in range(round(SECONDS / seconds)):
        await asyncio.sleep(start + number * seconds - time.perf_counter())
        sent.append(await next(sends))
    return sent


def reminders_fall_due(database):
    with closing(sqlite3.connect(database)) as sql, sql:
        sql.execute("UPDATE timed_work SET run_at = 0 WHERE handler = 'reminder'")


async def measure(name):
    async with bot_with(len(USERS), WARCAMP_COMMANDS_PER_MINUTE="60") as (discord, bot):
        for user in HEAVY_USERS:
            await discord.ask(user, "catalogue import", name="hard", file=hard_catalogue())
            await discord.ask(user, "troops import", file=rushed_export())
            await discord.ask(user, "remind add", timer="lab 1d")
        numbers = itertools.count()

        def flood(user):
            for command, options in map(INPUTS[name], numbers):
                yield discord.send(user, command, **options)

        script = script_of(MIX, SECONDS * ORDINARY_A_SECOND, USERS)
        ordinary = (discord.send(user, command, **options) for user, command, options in script)
        reminders_fall_due(bot.database)
        due_at = time.time()
        sent, *floods = await asyncio.gather(
            at_intervals(1 / ORDINARY_A_SECOND, ordinary),
            *(at_intervals(1, flood(user)) for user in HEAVY_USERS if INPUTS[name]),
        )
        waits = [(await each.answer(300)).answered for each in sent]
        assert all(each.message.get("embeds") for each in sent)
        served = [each for own in floods for each in own if each.answered]
        refused = sum(not each.message.get("embeds") for each in served)
        late = [at - due_at for at in discord.dm_times]
        print(
            f"{name}: {len(waits)} ordinary commands took a median of {median(waits):.2f} s and at "
            f"most {max(waits):.2f} s; the three had {len(served)} answers ({refused} refusals), "
            "and "
            f"{len(late)} of their 3 reminders within {max(late, default=0):.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    for chosen in sys.argv[1:] or INPUTS:
        asyncio.run(measure(chosen))
