"""The real bot process under load, against the stand-in for Discord on loopback.

Usage: python benchmarks/load.py [single] [bursts] [mix] [users] [memory] [stop]. Each is bounded.
"""

import asyncio
import itertools
import json
import random
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from db.engine.database import Database
from db.villages import Villages
from solver.clans.army.choice import Request, plan_army
from solver.clans.village.record import Record
from solver.clans.village.state import maxed
from tests.support.bot_process import is_gone, running_bot, until
from tests.support.stand_in import StandIn
from tests.support.tour import CITY, LINK, PLAYS
from tests.support.villages import export_of, random_village

CHANCE = random.Random(7)
VILLAGES = [random_village(CHANCE) for _ in range(2000)]
TRIVIAL = [(1, "catalogue list", {})]
# Our own guess at a clan's day: the weight of each command, and its options.
MIX = [
    (25, "army", {}),
    (10, "army", {"style": "dragons"}),
    (12, "farm", {}),
    (20, "loot add", {"gold": "450k", "elixir": "380k"}),
    (3, "loot stats", {}),
    (4, "upgrades", {}),
    (5, "armies check", {"link": LINK}),
    (3, "armies fit", {"link": LINK}),
    (4, "troops set", {"levels": "archer 3"}),
    (3, "troops show", {}),
    (2, "troops import", {"file": json.dumps(export_of(12)).encode()}),
    (4, "raid", {"enemy": 10, "gold": "3m"}),
    (2, "elixir review", {"plays": PLAYS}),
    (1, "city score", {"city": CITY}),
    (2, "help", {}),
]


async def store_users(path, count):
    """Users 1 to `count`, each with a village and three armies. Past 2,000, villages repeat."""
    db = await Database.open(path)
    await db.all("PRAGMA synchronous = OFF")
    for user_id, village in enumerate(VILLAGES[:count], 1):
        await Villages(db, user_id).add("Main", Record.typed(village))
    await db.close()
    with closing(sqlite3.connect(path)) as sql, sql:
        columns = ", ".join(
            row[1] for row in sql.execute("PRAGMA table_info(villages)").fetchall()[2:]
        )
        for offset in range(len(VILLAGES), count, len(VILLAGES)):
            sql.execute(
                f"INSERT INTO villages (user_id, {columns}) SELECT user_id + ?, {columns} "
                f"FROM villages WHERE user_id <= {len(VILLAGES)}",
                (offset,),
            )
        for name in ("war", "farm", "fun"):
            sql.execute(
                "INSERT INTO armies (user_id, name, name_key, town_hall, code) "
                "SELECT user_id, ?, ?, town_hall, ? FROM villages",
                (name, name, LINK),
            )


@asynccontextmanager
async def bot_with(users):
    with TemporaryDirectory() as folder:
        await store_users(Path(folder) / "warcamp.db", users)
        unlimited = {"WARCAMP_COMMANDS_PER_MINUTE": "1000000"}
        async with StandIn() as discord, running_bot(discord, Path(folder), **unlimited) as bot:
            yield discord, bot
            assert "Traceback" not in bot.log, bot.log


async def drive(discord, mix, count, users, at_once=8, seed=1):
    """Run commands from random users, a few at a time. Returns the rate and each one's seconds."""
    chance, seconds = random.Random(seed), []
    script = iter(chance.choices(mix, [weight for weight, *_ in mix], k=count))

    async def play():
        for _, command, options in script:
            exchange = await discord.ask(chance.choice(users), command, **options)
            assert exchange.message.get("embeds"), (command, exchange.text)
            seconds.append(exchange.answered)
            discord.forget(exchange)

    start = time.perf_counter()
    await asyncio.gather(*(play() for _ in range(at_once)))
    return count / (time.perf_counter() - start), seconds


def percentiles(seconds):
    return f"p50 {1000 * median(seconds):.1f} ms, p99 {1000 * quantiles(seconds, n=100)[98]:.0f} ms"


async def single():
    async with bot_with(500) as (discord, bot):
        asked = [
            await discord.ask(user, "army", style="dragons and balloons") for user in range(1, 201)
        ]
        named = [each.answered for each in asked]
        readiest = [(await discord.ask(user, "army")).answered for user in range(201, 401)]
        _, trivial = await drive(discord, TRIVIAL, 200, [1], at_once=1)
        for command in ("troops show", "farm", "tradeoff") * 2:
            await asyncio.gather(*(discord.ask(user, command) for user in (1, 2)))
        print(f"One at a time, trivial: {percentiles(trivial)}")
        for name, seconds in (("a named style", named), ("the readiest style", readiest)):
            ratio = median(seconds) / median(trivial)
            print(f"  uncached /army, {name}: {percentiles(seconds)}, {ratio:.0f} times trivial")
        print(f"  the bot and two workers: {bot.megabytes():.0f} MB")


async def burst(discord, title, calls):
    """`calls` holds each user's options, and the village that their answer must be right for."""
    sent = [await discord.send(user, "army", **options) for user, (options, _) in calls.items()]
    await asyncio.gather(*(each.answer(300) for each in sent))
    # Timed from the first send, as if all had arrived in the same instant.
    waits = sorted(each.sent_at - sent[0].sent_at + each.acknowledged for each in sent)
    villages = [village for _, village in calls.values()]
    links = {village: plan_army(Request(village)).army.link for village in set(villages)}
    right = sum(each.link == links[village] for each, village in zip(sent, villages, strict=True))
    print(
        f"{title}: {right} of {len(sent)} right; 99% acknowledged in {waits[494]:.2f} s, all in "
        f"{waits[-1]:.2f} s; all answered in {max(each.answered for each in sent):.1f} s"
    )


async def bursts():
    def own_villages(first):
        return {user: ({}, VILLAGES[user - 1]) for user in range(first, first + 500)}

    async with bot_with(1000) as (discord, bot):
        halls = zip(range(5001, 5501), itertools.cycle(range(1, 19)))
        await burst(
            discord, "Mixed Town Halls", {u: ({"town_hall": h}, maxed(h)) for u, h in halls}
        )
        await burst(discord, "500 villages", own_villages(1))
        await (await discord.send(6000, "city optimize", city=CITY, seconds=1.0)).answer(300)
        searches = [
            await discord.send(u, "city optimize", city=CITY, seconds=20.0) for u in (6001, 6002)
        ]
        await until(lambda: all(each.acknowledged for each in searches))
        await burst(discord, "500 more, while cities are searched", own_villages(501))
        for each in searches:
            assert (await each.answer(300)).message["embeds"]
        print(f"  every process, the search worker too: {bot.megabytes():.0f} MB")


async def mix():
    users = range(1, 2001)
    async with bot_with(len(users)) as (discord, bot):
        await drive(discord, MIX, 200, users, seed=0)
        for title, commands in (("Trivial", TRIVIAL), ("Mix", MIX)):
            busy = sum(bot.process.cpu_times()[:2])
            rate, seconds = await drive(discord, commands, 3000, users)
            busy = (sum(bot.process.cpu_times()[:2]) - busy) / 3
            print(
                f"{title}: {rate:.0f} a second, {percentiles(seconds)}; "
                f"{busy:.1f} ms each in the bot process"
            )


async def users():
    async with bot_with(10_000) as small, bot_with(100_000) as large:
        print(f"100,000 users take {large[1].database.stat().st_size / 1e6:.0f} MB on disk")
        stored = [
            (1, "armies list", {}),
            (1, "loot add", {"gold": "1k"}),
            (1, "troops set", {"space": 200}),
        ]
        for title, commands, count in (("Reads and writes", stored, 200), ("Mix", MIX, 60)):
            seconds = {10_000: [], 100_000: []}
            # The two take turns, so that both meet the same noise.
            for seed in range(10):
                for (discord, _), size in zip((small, large), seconds, strict=True):
                    chosen = range(1 + seed, size, size // 1000 + 1)
                    seconds[size] += (await drive(discord, commands, count, chosen, 1, seed))[1]
            few, many = (1000 * median(each) for each in seconds.values())
            print(
                f"{title}: median {few:.2f} ms at 10,000 users, "
                f"{many:.2f} at 100,000: {many / few:.2f} times"
            )


async def memory():
    async with bot_with(2000) as (discord, bot):
        await (await discord.send(6000, "city optimize", city=CITY, seconds=1.0)).answer(300)
        for step in range(1, 11):
            await drive(discord, MIX, 5000, range(1, 2001), seed=step)
            own = bot.process.memory_info().rss / 1e6
            print(
                f"After {5000 * step:,} commands: {bot.megabytes():.0f} MB, "
                f"{own:.0f} in the bot process",
                flush=True,
            )


async def stop():
    async with bot_with(1000) as (discord, bot):
        sent = [await discord.send(6000, "city optimize", city=CITY, seconds=30.0)]
        sent += [await discord.send(user, "army") for user in range(1, 501)]
        await until(lambda: all(each.acknowledged for each in sent))
        family, start = bot.family(), time.perf_counter()
        bot.process.terminate()
        await until(lambda: all(map(is_gone, family)))
        finished = sum(bool(each.message.get("embeds")) for each in sent)
        told = sum("restarting" in each.text for each in sent)
        print(
            f"SIGTERM with {len(sent)} in hand: {finished} finished, {told} told to try again, "
            f"no process left after {time.perf_counter() - start:.1f} s"
        )


if __name__ == "__main__":
    runs = {run.__name__: run for run in (single, bursts, mix, users, memory, stop)}
    print(f"{psutil.cpu_count()} cores, shared with this driver")
    for name in sys.argv[1:] or runs:
        asyncio.run(asyncio.wait_for(runs[name](), 1800))
