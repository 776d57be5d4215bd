"""This checkout beside another, with the same users and commands. The two take turns.

Usage: git worktree add ../old c462be1 && python benchmarks/load/beside.py ../old
The other checkout runs in this environment, which must have its dependencies too.
"""

import asyncio
import sys
from pathlib import Path

from driver import MIX, Meter, bot_with, play, script_of

USERS = range(1, 1501)
BURST = 500
ROUNDS, COMMANDS = 4, 500


def report(title, count, theirs, ours):
    print(f"{title}:")
    for name, spent in (("the other", theirs), ("this one", ours)):
        print(
            f"  {name}: {spent.seconds:.1f} s, {count / spent.seconds:.0f} a second; "
            f"{1000 * spent.cpu / count:.1f} ms of CPU each, "
            f"{1000 * spent.own_cpu / count:.1f} in the bot process"
        )
    print(
        f"  {theirs.seconds / ours.seconds:.2f} times as fast, {theirs.cpu / ours.cpu:.2f} by CPU"
    )


async def compare(checkout):
    program = [sys.executable, str(checkout / "bot.py")]
    async with bot_with(len(USERS), program=program) as other, bot_with(len(USERS)) as this:
        both = other, this
        burst_users, mix_users = USERS[:BURST], USERS[BURST:]
        for discord, _ in both:
            await play(discord, script_of(MIX, 200, mix_users, seed=0))

        meters = [Meter(bot) for _, bot in both]
        for (discord, _), meter in zip(both, meters, strict=True):
            with meter:
                await play(discord, ((user, "army", {}) for user in burst_users), at_once=BURST)
        report(f"/army for {BURST} different villages at once", BURST, *meters)

        meters = [Meter(bot) for _, bot in both]
        for seed in range(1, ROUNDS + 1):
            for (discord, _), meter in zip(both, meters, strict=True):
                with meter:
                    await play(discord, script_of(MIX, COMMANDS, mix_users, seed))
        report("The mix", ROUNDS * COMMANDS, *meters)


if __name__ == "__main__":
    asyncio.run(compare(Path(sys.argv[1]).resolve()))
