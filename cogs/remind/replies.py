"""What /remind says, in its answers and in its DMs."""

from collections.abc import Mapping, Sequence

from cogs.runtime.reply import Action, Button, Choice, Control, Field, Menu, Reply
from db.preferences import Preferred
from db.reminders import Reminder
from db.villages import SavedVillage
from solver.common.durations import span

_LATE_SECONDS = 300
_FREED = {"lab": "Your laboratory is free.", "builder": "A builder is free.", "other": ""}
_CLOSED = (
    "Discord refused my last DM to you. Allow DMs from a server that we share, or add me to "
    "your account."
)


def handle(reminder: Reminder) -> str:
    """How a reminder is named in a list, and so how it can be cancelled."""
    return f"#{reminder.id} {reminder.alarm.label}"


def pending(
    title: str,
    lines: Sequence[str],
    reminders: Sequence[Reminder],
    villages: Mapping[int | None, str],
    preferred: Preferred,
    now: int,
) -> Reply:
    def left(reminder: Reminder) -> str:
        seconds = reminder.alarm.due_at - now
        return f"in {span(seconds)}" if seconds > 0 else "now"

    listed: dict[str, list[str]] = {}
    for each in reminders:
        heading = villages.get(each.village_id, "Pending")
        listed.setdefault(heading, []).append(f"{each.alarm.label}, {left(each)} (#{each.id})")
    controls: list[Control] = []
    if reminders:
        choices = [Choice(each.alarm.label, f"#{each.id}", left(each)) for each in reminders]
        cancel = Action("remind cancel", replace=True)
        controls.append(Menu("Cancel a reminder", cancel, "reminder", choices))
    empty = "You have none pending. Try `/remind add timer:lab 2d 4h` or `/remind auto`."
    said = [*lines] if lines or reminders else [empty]
    if preferred.dms_closed:
        said.append(_CLOSED)
    return Reply(
        title,
        "\n".join(said),
        [Field(heading, "\n".join(rows)) for heading, rows in listed.items()],
        footer=f"Reminders from imports are {'on' if preferred.auto_reminders else 'off'}.",
        controls=controls,
    )


def due(reminder: Reminder, saved: SavedVillage | None, next_job: str, now: int) -> Reply:
    alarm = reminder.alarm
    lines = [_FREED[alarm.freed]]
    if now - alarm.due_at > _LATE_SECONDS:
        lines.append(f"This comes late: it ended {span(now - alarm.due_at)} ago.")
    lines.append(next_job)
    if alarm.freed != "other":
        lines.append("Once you have started the next, send a new `/troops import`.")
    stop = "To stop these: `/remind auto enabled:False`" if reminder.auto else ""
    upgrades = [Button("Upgrades", Action("upgrades", {"village": saved.name}))] if saved else []
    return Reply(
        f"{alarm.label[:1].upper()}{alarm.label[1:]} has finished",
        "\n".join(filter(None, lines)),
        footer=" · ".join(filter(None, [saved.name if saved else "", stop])),
        controls=upgrades,
    )
