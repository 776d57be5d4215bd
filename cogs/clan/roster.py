"""A clan's roster from the game, with the stored one to save requests and to outlast an outage."""

import asyncio
from dataclasses import dataclass, replace

from cogs.runtime.call import Call, now
from cogs.runtime.game_api.errors import ApiError, NotFound
from cogs.shared.clan_choice import fetch_clan, linked_clan
from db.clan_link import ClanLink
from solver.clans.roster.clanmates import Clanmate
from solver.clans.village.api_player import read_player
from solver.common.durations import DAY

# A whole clan at once would stand in the throttle ahead of everyone else's requests.
_AT_ONCE = 5


@dataclass(frozen=True)
class Roster:
    name: str
    level: int
    clanmates: list[Clanmate]
    # Why it may be out of date, if it may.
    trouble: str = ""


async def current_roster(call: Call, tag: str, fresh_seconds: int = 2 * DAY) -> Roster:
    """Raises if the clan cannot be read. Profiles that are fresh enough are not read again."""
    linked = await linked_clan(call)
    link = ClanLink(call.db, call.server) if linked and linked.tag == tag else None
    stored = {each.tag: each for each in await link.clanmates()} if link else {}
    clan = await fetch_clan(call, tag)
    places, troubles = asyncio.Semaphore(_AT_ONCE), list[str]()

    async def current(listed: Clanmate) -> Clanmate:
        old = stored.get(listed.tag, listed)
        known = replace(old, name=listed.name, town_hall=listed.town_hall)
        async with places:
            if troubles or now() - known.read_at < fresh_seconds:
                return known
            try:
                reply = await call.game_api.player(known.tag)
            except NotFound:
                return known
            except ApiError as error:
                troubles.append(str(error))
                return known
        record = (await asyncio.to_thread(read_player, reply, known.tag)).record
        levels = tuple(sorted(record.levels.items()))
        return replace(known, levels=levels, boosted=record.boosted, read_at=now())

    listed = (Clanmate(each.tag, each.name, each.town_hall) for each in clan.everyone.warriors)
    clanmates = await asyncio.gather(*map(current, listed))
    if link:
        await link.keep_roster(clan, clanmates)
    return Roster(clan.everyone.name, clan.level, clanmates, "".join(troubles[:1]))


async def roster_for(call: Call, tag: str | None) -> Roster | None:
    """Of the tag given, or else of the server's clan, if it has one."""
    linked = await linked_clan(call)
    if not linked or tag not in (None, linked.tag):
        return await current_roster(call, tag) if tag else None
    try:
        return await current_roster(call, linked.tag)
    except ApiError as error:
        stored = await ClanLink(call.db, call.server).clanmates()
        return Roster(linked.name, linked.level, stored, str(error))
