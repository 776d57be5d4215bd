"""A DM near the end of each war, for a player who still has attacks."""

from cogs.runtime.call import Call, now
from cogs.runtime.reply import Reply
from cogs.runtime.timed.call import TimedCall
from cogs.shared.clan_choice import choose_clan, fetch_clan, own_tags, parse_clan_tag
from cogs.shared.undo import undoable
from cogs.war import replies
from cogs.war.fetching import is_hidden, wars_now
from cogs.war.watching import next_idle_look
from db.timed_work import Agenda
from solver.clans.war.state import Phase
from solver.common.durations import HOUR
from solver.common.errors import Refusal

WAR_REMINDER = "war reminder"
MAX_CLANS = 5


async def start(call: Call, clan: str | None, hours: int) -> Reply:
    tag, agenda = await choose_clan(call, clan), Agenda(call.db, user_id=call.user_id)
    if not await own_tags(call):
        raise Refusal("I need your village's tag to find you in a war: `/troops import`")
    if len({tag, *(work.key for work in await agenda.all(WAR_REMINDER))}) > MAX_CLANS:
        raise Refusal(
            f"You can be reminded for {MAX_CLANS} clans. "
            "Stop one by giving its tag with `/war remind hours:0`"
        )
    name = (await fetch_clan(call, tag)).everyone.name
    hidden = await is_hidden(call, tag)
    async with undoable(call, "Changed a war reminder") as change:
        await agenda.set(WAR_REMINDER, now(), {"clan": tag, "hours": hours}, key=tag)
    return change.offered(replies.reminding(name, hours, hidden))


async def stop(call: Call, clan: str | None) -> Reply:
    """For one clan, or else for all."""
    agenda = Agenda(call.db, user_id=call.user_id)
    tag = None if clan is None else parse_clan_tag(clan)
    stopping = [work.key for work in await agenda.all(WAR_REMINDER) if tag in (None, work.key)]
    if not stopping:
        raise Refusal("You have no such war reminder.")
    async with undoable(call, "Stopped war reminders") as change:
        for each in stopping:
            await agenda.cancel(WAR_REMINDER, each)
    return change.offered(Reply(f"War reminders are off{f' for {tag}' if tag else ''}"))


async def send(call: TimedCall, clan: str, hours: int) -> int:
    tags = await own_tags(call)
    # Today's league war, and tomorrow's.
    wars, _ = await wars_now(call, clan, last_days=2)
    looks = [next_idle_look(clan)]
    for war in wars:
        late = [each for each in war.ours.warriors if each.tag in tags and war.attacks_left(each)]
        due_at = war.ends_at - hours * HOUR
        if due_at > now():
            # Whether or not they are in it yet: a league line-up can change until it starts.
            looks.append(due_at)
        elif late and war.phase is Phase.BATTLE and war.ends_at > now():
            reminder = replies.reminder(war, late, now())
            await call.dm(reminder, once=f"war {clan} {war.prepared_at}")
    return min(looks)
