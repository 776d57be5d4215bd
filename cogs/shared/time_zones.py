"""The time zones to suggest while a player types one."""

import asyncio

from cogs.runtime.call import Call
from solver.clans.loot.days import zones


async def zone_names(call: Call) -> list[str]:
    # The first call walks the time zone folders.
    return await asyncio.to_thread(zones)
