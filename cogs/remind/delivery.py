"""Send the reminders that have fallen due."""

import logging
from http import HTTPStatus

import aiohttp
import discord

from cogs.remind import replies
from cogs.runtime.app import App
from cogs.runtime.call import Call, now
from cogs.runtime.discord.message import compose
from db.preferences import Preferences
from db.reminders import MAX_TRIES, DueReminders, Reminder
from db.villages import SavedVillage
from solver.clans.upgrades.advice import next_after
from solver.clans.upgrades.prices import Upgrade
from solver.common.errors import Refusal

log = logging.getLogger(__name__)

_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


async def send_due(client: discord.Client, app: App) -> None:
    queue = DueReminders(app.db)
    while reminder := await queue.claim(now()):
        if reminder.tries > MAX_TRIES:
            log.warning("Giving up on reminder %d", reminder.id)
            await queue.settle(reminder)
            continue
        try:
            closed = not await _send(client, app, reminder, await queue.village_of(reminder))
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            # Discord is in trouble, so the rest can wait for the next round too.
            log.warning("Reminder %d will be tried again: %s", reminder.id, error)
            return
        await queue.settle(reminder)
        preferences = Preferences(app.db, reminder.user_id)
        if (await preferences.get()).dms_closed != closed:
            await preferences.set_dms_closed(closed)


async def _send(
    client: discord.Client, app: App, reminder: Reminder, saved: SavedVillage | None
) -> bool:
    """False if Discord will not take a DM for this user, which no retry would mend."""
    upgrade = await _next_upgrade(app, reminder, saved) if saved else None
    reply = replies.due(reminder, saved, upgrade, now())
    message = await compose(reply, app.db, reminder.user_id)
    try:
        channel = await client.create_dm(discord.Object(reminder.user_id))
        # Discord drops a second message with the same nonce, should a try have counted unseen.
        await channel.send(**message.to_send(), nonce=f"reminder-{reminder.id}")
    except discord.HTTPException as error:
        if error.status not in _REFUSALS:
            raise
        log.info("Discord refused reminder %d: %s", reminder.id, error)
        return False
    return True


async def _next_upgrade(app: App, reminder: Reminder, saved: SavedVillage) -> Upgrade | None:
    alarm, call = reminder.alarm, Call(app, reminder.user_id, "")
    try:
        return await call.run(next_after, saved.village, alarm.freed, alarm.thing_id, now())
    except Refusal:
        # A reminder without advice is better than none.
        return None
