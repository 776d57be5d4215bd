"""Follow a linked clan's wars, to learn from their attacks and to post their results."""

import zlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from cogs.runtime.call import now
from cogs.runtime.game_api.lookups import LEAGUE_SECONDS, WAR_SECONDS
from cogs.runtime.timed.call import TimedCall
from cogs.war import replies
from cogs.war.fetching import results_of, wars_now
from db.clan_link import WAR_POST, ClanLink, LinkedClan
from db.timed_work import Agenda
from solver.clans.war.scoreboard import Scoreboard, scoreboard_of
from solver.clans.war.state import Phase, War
from solver.common.durations import HOUR

# Well under the 23 hours of preparation, so that every war is known before its battle day.
IDLE_SECONDS = 6 * HOUR
# The next war wipes this one's attacks, so the last few minutes are read before it can.
LAST_LOOK_SECONDS = 300


async def watch(call: TimedCall) -> int | None:
    link = ClanLink(call.db, call.server)
    if not (before := await link.get()):
        return None
    own, seen = await wars_now(call, before.tag)
    async with call.db.transaction():
        linked = await link.get()
        if not linked or linked.tag != before.tag:
            return None
        await results_of(call).add(seen)
        await _queue_posts(call, linked, own)
    looks = [next_idle_look(linked.tag)]
    for war in own:
        if war.phase is not Phase.ENDED:
            looks.append(_look_after(war))
            if not war.league_day:
                looks.append(war.ends_at - LAST_LOOK_SECONDS)
    return min(at for at in looks if at > now())


async def _queue_posts(call: TimedCall, linked: LinkedClan, wars: Sequence[War]) -> None:
    """A post is work of its own, so that it outlasts both Discord's faults and the next war."""
    followed = {each.prepared_at: each for each in linked.last_seen}
    boards = followed | {war.prepared_at: scoreboard_of(war, now()) for war in wars}
    running = {war.prepared_at for war in wars if war.phase is not Phase.ENDED}
    # A war that has gone from view is over once its time is up.
    over = [
        each
        for key, each in boards.items()
        if each.is_final or (key not in running and each.ends_at <= now())
    ]
    new = [b for b in over if b.prepared_at in followed or b.ends_at > linked.posted_until]
    due = new if linked.channel_id else []
    for each in sorted(due, key=lambda board: board.ends_at):
        agenda = Agenda(call.db, server_id=call.server)
        await agenda.set(WAR_POST, now(), asdict(each), key=str(each.prepared_at))
    await ClanLink(call.db, call.server).note_wars(
        [each for each in boards.values() if each not in over],
        max([linked.posted_until, *(each.ends_at for each in due)]),
    )


async def post(call: TimedCall, stored: dict[str, Any]) -> None:
    linked, board = await ClanLink(call.db, call.server).get(), Scoreboard(**stored)
    if linked and linked.channel_id:
        once = f"war {linked.tag} {board.prepared_at}"
        await call.post(linked.channel_id, replies.result(board), once=once)


def next_idle_look(clan: str) -> int:
    """Clans are spread over the hours, and all who follow one clan share its cached replies."""
    return now() + IDLE_SECONDS - (now() + zlib.crc32(clan.encode())) % IDLE_SECONDS


def _look_after(war: War) -> int:
    """When the API's cache will have the end. If it is overdue, the waits grow."""
    cached = LEAGUE_SECONDS if war.league_day else WAR_SECONDS
    return max(war.ends_at, now()) + max(cached + 1, now() - war.ends_at)
