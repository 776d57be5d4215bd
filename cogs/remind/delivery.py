"""Send a reminder that has fallen due."""

from cogs.remind import replies
from cogs.runtime.call import now
from cogs.runtime.jobs.timed_call import TimedCall
from cogs.shared.village_choice import villages_of
from db.preferences import Preferences
from db.reminders import Alarm, Reminders
from db.villages import SavedVillage
from solver.clans.upgrades.advice import next_after
from solver.clans.upgrades.prices import Upgrade
from solver.common.errors import Refusal


async def send(call: TimedCall, reminder_id: int) -> None:
    store, preferences = Reminders(call.db, call.user_id), Preferences(call.db, call.user_id)
    if not (reminder := await store.find(reminder_id)):
        return
    villages = await villages_of(call).all()
    saved = next((each for each in villages if each.id == reminder.village_id), None)
    upgrade = await _next_upgrade(call, reminder.alarm, saved) if saved else None
    closed = not await call.dm(replies.due(reminder, saved, upgrade, now()))
    async with call.db.transaction():
        # Its user may have erased their data meanwhile, and must then be left with none.
        if await store.find(reminder_id) and (await preferences.get()).dms_closed != closed:
            await preferences.set_dms_closed(closed)
        await store.cancel([reminder])


async def _next_upgrade(call: TimedCall, alarm: Alarm, saved: SavedVillage) -> Upgrade | None:
    try:
        return await call.run(next_after, saved.village, alarm.freed, alarm.thing_id, now())
    except Refusal:
        # A reminder without advice is better than none.
        return None
