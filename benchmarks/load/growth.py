"""The real bot process with many stored users, after many commands, and when it is stopped.

Usage: python benchmarks/load/growth.py [users] [memory] [stop]
"""

import sqlite3
import sys
import time
from contextlib import closing
from statistics import median

from driver import MIX, bot_with, main, play, script_of

from cogs.runtime.failures import RESTARTING, SAVED
from tests.support.bot_process import is_gone, until
from tests.support.tour import CITY, LINK

IMPORTED = 1000


def multiply_users(database, count):
    """Repeat the imported users' villages up to `count` users, and give each three armies."""
    with closing(sqlite3.connect(database)) as sql, sql:
        names = (row[1] for row in sql.execute("PRAGMA table_info(villages)"))
        columns = ", ".join(name for name in names if name not in ("id", "user_id"))
        for offset in range(IMPORTED, count, IMPORTED):
            sql.execute(
                f"INSERT INTO villages (user_id, {columns}) SELECT user_id + ?, {columns} "
                "FROM villages WHERE user_id <= ?",
                (offset, IMPORTED),
            )
        for name in ("war", "farm", "fun"):
            sql.execute(
                "INSERT INTO armies (user_id, name, name_key, town_hall, code) "
                "SELECT user_id, ?, ?, 12, ? FROM villages",
                (name, name, LINK),
            )


async def users():
    sizes = 10_000, 100_000
    async with bot_with(IMPORTED) as small, bot_with(IMPORTED) as large:
        for (_, bot), size in zip((small, large), sizes, strict=True):
            multiply_users(bot.database, size)
        print(f"100,000 users take {large[1].database.stat().st_size / 1e6:.0f} MB on disk")
        stored = [
            (1, "armies list", {}),
            (1, "loot add", {"gold": "1k"}),
            (1, "troops set", {"levels": "archer 2"}),
        ]
        for title, commands, count in (("Reads and writes", stored, 200), ("Mix", MIX, 60)):
            seconds = {size: [] for size in sizes}
            # The two take turns, so that both meet the same noise.
            for seed in range(10):
                for (discord, _), size in zip((small, large), sizes, strict=True):
                    chosen = range(1 + seed, size, size // 1000 + 1)
                    seconds[size] += await play(
                        discord, script_of(commands, count, chosen, seed), 1
                    )
            few, many = (1000 * median(each) for each in seconds.values())
            print(
                f"{title}: median {few:.2f} ms at 10,000 users, "
                f"{many:.2f} at 100,000: {many / few:.2f} times"
            )


async def memory():
    async with bot_with(2000) as (discord, bot):
        await (await discord.send(6000, "city optimize", city=CITY, seconds=1.0)).answer(300)
        for step in range(1, 6):
            await play(discord, script_of(MIX, 3000, range(1, 2001), seed=step))
            own = bot.process.memory_info().rss / 1e6
            print(
                f"After {3000 * step:,} commands: {bot.megabytes():.0f} MB, "
                f"{own:.0f} in the bot process",
                flush=True,
            )


async def stop():
    async with bot_with(0) as (discord, bot):
        await discord.send(6000, "city optimize", city=CITY, seconds=30.0)
        sent = {
            user: await discord.send(user, "troops set", town_hall=9) for user in range(1, 2501)
        }
        await until(lambda: all(each.acknowledged for each in sent.values()))
        family, start = bot.family(), time.perf_counter()
        bot.process.terminate()
        await until(lambda: all(map(is_gone, family)))
        seconds = time.perf_counter() - start
        with closing(sqlite3.connect(bot.database)) as sql:
            saved = {user for (user,) in sql.execute("SELECT user_id FROM villages")}
        confirmed = {u for u, e in sent.items() if e.message.get("embeds") or SAVED in e.text}
        failed = {user for user, each in sent.items() if RESTARTING in each.text}
        print(
            f"SIGTERM in a burst of {len(sent):,} writes: {len(confirmed)} told that it was saved, "
            f"{len(failed)} to try again, and {len(sent) - len(confirmed | failed)} nothing; "
            f"{len(failed & saved) + len(confirmed - saved)} told wrongly; "
            f"no process left after {seconds:.1f} s"
        )


if __name__ == "__main__":
    main([users, memory, stop], sys.argv[1:])
