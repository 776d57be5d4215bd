import re
from collections.abc import Sequence

from discord.ext.commands import GroupCog

from cogs.remind import replies
from cogs.remind.delivery import send
from cogs.runtime.call import Call, now
from cogs.runtime.commands import slash, timed
from cogs.runtime.reply import Reply
from cogs.runtime.timed.call import TimedCall
from cogs.shared.timer_reminders import no_room, take_timers
from cogs.shared.village_choice import village_if_any, village_names, villages_of
from db.labels import name_key, not_found
from db.preferences import Preferences
from db.reminders import TIMED_WORK, Alarm, Reminder, Reminders
from solver.clans.upgrades.advice import read_label
from solver.common.durations import parse_timer, span
from solver.common.errors import Refusal
from solver.common.text import counted, listing, quote


def _reminders(call: Call) -> Reminders:
    if not call.on_discord:
        raise Refusal("Reminders arrive as Discord DMs, so this command needs the bot on Discord.")
    return Reminders(call.db, call.user_id)


async def _handles(call: Call) -> list[str]:
    return [*map(replies.handle, await _reminders(call).all()), "all"]


class Remind(GroupCog, name="remind", description="A DM when research or a builder finishes"):
    @timed(TIMED_WORK)
    async def deliver(self, call: TimedCall, reminder_id: int) -> None:
        await send(call, reminder_id)

    @slash("auto", example="enabled:True", private=True)
    async def auto(self, call: Call, enabled: bool = True) -> Reply:
        """Be reminded of every timer in each import

        Args:
            enabled: False turns it off, and cancels the reminders that it set (default: True)
        """
        store = _reminders(call)
        async with call.db.transaction():
            await Preferences(call.db, call.user_id).set_auto_reminders(enabled)
            if not enabled:
                await store.cancel([each for each in await store.all() if each.auto])
                return await _pending(call, "Reminders from imports are off", [])
            villages = await villages_of(call).all()
            missed = sum([(await take_timers(call, each))[1] for each in villages])
        line = "Each `/troops import` sets a DM for every timer that is still running."
        return await _pending(call, "Reminders from imports are on", [line, *no_room(missed)])

    @slash("add", example="timer:lab 2d 4h", private=True, suggest={"village": village_names})
    async def add(self, call: Call, timer: str, village: str | None = None) -> Reply:
        """Be reminded of one timer

        Args:
            timer: What it is and the time left, such as lab 2d 4h or builder 90m
            village: One of your villages (default: the one in use)
        """
        store, typed = _reminders(call), parse_timer(timer)
        saved = await village_if_any(call, village)
        alarm = Alarm(typed.label, *read_label(typed.label), now() + typed.seconds)
        await store.add(saved.id if saved else None, alarm)
        line = f"I will DM you about {quote(typed.label)} in {span(typed.seconds)}."
        return await _pending(call, "Reminder set", [line])

    @slash("list", private=True)
    async def list_(self, call: Call) -> Reply:
        """Your pending reminders"""
        return await _pending(call, "Your reminders", [])

    @slash("cancel", example="reminder:lab", private=True, suggest={"reminder": _handles})
    async def cancel(self, call: Call, reminder: str) -> Reply:
        """Cancel a reminder, or all of them

        Args:
            reminder: Its name, its number in /remind list, or all
        """
        store = _reminders(call)
        chosen = _named(await store.all(), reminder)
        await store.cancel(chosen)
        what = chosen[0].alarm.label if len(chosen) == 1 else counted(len(chosen), "reminder")
        return await _pending(call, f"Cancelled {what}", [])


async def _pending(call: Call, title: str, lines: Sequence[str]) -> Reply:
    reminders = await _reminders(call).all()
    names: dict[int | None, str] = {each.id: each.name for each in await villages_of(call).all()}
    preferred = await Preferences(call.db, call.user_id).get()
    return replies.pending(title, lines, reminders, names, preferred, now())


def _named(reminders: list[Reminder], typed: str) -> list[Reminder]:
    key = name_key(typed)
    found = [each for each in reminders if name_key(each.alarm.label) == key]
    if not found and key == "all":
        return reminders
    if not found and (number := re.fullmatch(r"#(\d+)(?: .*)?|(\d+)", key)):
        found = [each for each in reminders if str(each.id) in number.groups()]
    if not found:
        names = map(replies.handle, reminders)
        raise not_found("reminder", typed, names, "None is pending.")
    if len(found) > 1:
        numbers = listing((f"#{each.id}" for each in found), "or")
        raise Refusal(f"Which {quote(typed)}: {numbers}? `/remind list` shows their times.")
    return found
