"""How fast the real bot process answers.

Usage: python benchmarks/load/speed.py [single] [bursts] [mix]
"""

import asyncio
import itertools
import sys
from statistics import median

from driver import MIX, TRIVIAL, Meter, bot_with, export_for, main, percentiles, play, script_of

from solver.clans.army.choice import plan_army
from solver.clans.army.request import Request
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL
from solver.clans.village.state import maxed
from tests.support.bot_process import until
from tests.support.tour import CITY
from tests.support.villages import exported


async def single():
    async with bot_with(400) as (discord, bot):
        style = {"style": "dragons"}
        named = await play(discord, ((user, "army", style) for user in range(1, 201)), 1)
        chosen = await play(discord, ((user, "army", {}) for user in range(201, 401)), 1)
        trivial = await play(discord, script_of(TRIVIAL, 200, [1]), 1)
        await play(discord, script_of(MIX, 200, range(1, 401)))
        print(f"One at a time, trivial: {percentiles(trivial)}")
        for name, seconds in (("a named style", named), ("the style chosen", chosen)):
            ratio = median(seconds) / median(trivial)
            print(f"  uncached /army, {name}: {percentiles(seconds)}, {ratio:.0f} times trivial")
        print(f"  the bot and two workers: {bot.megabytes():.0f} MB")


async def burst(discord, title, calls):
    """`calls` holds each user's options, and the village that their answer must be right for."""
    sent = [await discord.send(user, "army", **options) for user, (options, _) in calls.items()]
    await asyncio.gather(*(each.answer(300) for each in sent))
    # Timed from the first send, as if all had arrived in the same instant.
    acknowledged = max(each.sent_at - sent[0].sent_at + each.acknowledged for each in sent)
    answered = max(each.sent_at - sent[0].sent_at + each.answered for each in sent)
    villages = [village for _, village in calls.values()]
    links = {village: plan_army(Request(village)).army.link for village in set(villages)}
    right = sum(links[village] in each.text for each, village in zip(sent, villages, strict=True))
    print(
        f"{title}: {right} of {len(sent)} right; all acknowledged in {acknowledged:.2f} s, "
        f"all answered in {answered:.1f} s"
    )


async def bursts():
    def own_villages(first):
        return {user: ({}, exported(export_for(user))) for user in range(first, first + 500)}

    async with bot_with(1000) as (discord, bot):
        halls = zip(range(5001, 5501), itertools.cycle(range(1, MAX_TOWN_HALL + 1)))
        await burst(
            discord, "Mixed Town Halls", {u: ({"town_hall": h}, maxed(h)) for u, h in halls}
        )
        await burst(discord, "500 villages", own_villages(1))
        await (await discord.send(6000, "city optimize", city=CITY, seconds=1.0)).answer(300)
        more = own_villages(501)
        searches = [
            await discord.send(u, "city optimize", city=CITY, seconds=10.0) for u in (6001, 6002)
        ]
        await until(lambda: all(each.acknowledged for each in searches))
        await burst(discord, "500 more, while cities are searched", more)
        for each in searches:
            assert (await each.answer(300)).message["embeds"]
        print(f"  every process, the search worker too: {bot.megabytes():.0f} MB")


async def mix():
    users, count = range(1, 2001), 3000
    async with bot_with(len(users)) as (discord, bot):
        await play(discord, script_of(MIX, 200, users, seed=0))
        for title, commands in (("Trivial", TRIVIAL), ("Mix", MIX)):
            with Meter(bot) as spent:
                seconds = await play(discord, script_of(commands, count, users))
            print(
                f"{title}: {count / spent.seconds:.0f} a second, {percentiles(seconds)}; "
                f"{1000 * spent.own_cpu / count:.1f} ms each in the bot process"
            )


if __name__ == "__main__":
    main([single, bursts, mix], sys.argv[1:])
