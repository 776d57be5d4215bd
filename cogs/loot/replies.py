"""What /loot says about entries, the balance and the goal."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from cogs.loot.book import Book, Standing
from cogs.runtime.reply import Action, Button, Control, Field, Reply
from solver.clans.loot.history import RECENT_DAYS, Goal, about_to_overflow
from solver.clans.loot.ledger import Entry
from solver.clans.village.resources import Resource
from solver.common.amounts import short_amount
from solver.common.text import counted

_TITLES = {"raid": "Raid logged", "spend": "Spending logged", "balance": "Balance set"}


def logged(book: Book, standing: Standing, entry: Entry) -> Reply:
    village = book.saved.name if book.saved else None
    undo = Action("loot take back", {"entry_id": entry.id, "village": village}, replace=True)
    lines = [] if entry.kind == "balance" else [f"{_described(entry)}."]
    data = {"kind": entry.kind, **asdict(entry.amounts), "army": entry.army}
    return _summary(_TITLES[entry.kind], lines, book, standing, [Button("Undo", undo)], data)


def undone(book: Book, standing: Standing, entry: Entry) -> Reply:
    what = {"raid": "the raid of", "spend": "the spending of", "balance": "the balance of"}
    line = f"Took back {what[entry.kind]} {_described(entry)}."
    return _summary("Undone", [line], book, standing, (), {"undone": entry.kind})


def balance(book: Book, standing: Standing) -> Reply:
    return _summary("Your balance", [], book, standing, (), {})


def goal_reply(book: Book, standing: Standing, goal: Goal, notes: Sequence[str]) -> Reply:
    ahead, pace = standing.forecast, standing.pace
    basis = ["No raids are logged yet. Add one with `/loot add gold:450k elixir:400k`"]
    if pace.raids_a_day:
        basis = [f"{pace.per_raid} a raid, at {round(pace.raids_a_day, 1):g} a day lately."]
    elif pace.per_raid:
        basis = [f"{pace.per_raid} a raid, but none in the last {RECENT_DAYS} days."]
    if book.village:
        assumed = "" if book.village.buildings else ", if they are maxed"
        basis.append(f"{standing.production} a day from collectors{assumed}.")
    else:
        basis.append("I don't know your collectors or storages. Tell me with `/troops import`")
    return Reply(
        f"Goal: {_goal_name(goal)}",
        "\n".join([_progress(standing), *notes, *_warnings(standing)]),
        [
            _held_field(standing),
            *([Field("Estimated from", "\n".join(basis))] if ahead.lacking else []),
        ],
        footer=footer(book),
        data={
            **_standing_data(standing),
            "per_raid": asdict(pace.per_raid),
            "raids_per_day": pace.raids_a_day,
            "collectors_per_day": asdict(standing.production),
        },
    )


def footer(book: Book) -> str:
    if book.saved:
        return f"{book.saved.name}, TH{book.saved.village.town_hall}"
    return "No village yet. This log will move to the first one that you save."


def _summary(
    title: str,
    lines: Sequence[str],
    book: Book,
    standing: Standing,
    controls: Sequence[Control],
    data: dict[str, object],
) -> Reply:
    fields = [_held_field(standing)]
    if standing.goal:
        fields.append(Field(f"Goal: {_goal_name(standing.goal)}", _progress(standing)))
    return Reply(
        title,
        "\n".join([*lines, *_warnings(standing)]),
        fields,
        footer=footer(book),
        controls=controls,
        data={**data, **_standing_data(standing)},
    )


def _described(entry: Entry) -> str:
    army = f" with {entry.army}" if entry.army else ""
    return entry.amounts.in_full() + army + (f" ({entry.note})" if entry.note else "")


def _goal_name(goal: Goal) -> str:
    return f"{goal.label}, {goal.price}" if goal.label else str(goal.price)


def _held_field(standing: Standing) -> Field:
    held, room = standing.held, standing.room
    lines = [
        f"{held[each]:,} {each.label}" + (f" of {short_amount(room[each])}" if room[each] else "")
        for each in Resource
        if held[each] or room[each] or each is not Resource.DARK
    ]
    if not standing.balance_was_set:
        lines.append("Counted from zero. To correct it: `/loot balance gold:2m elixir:1.5m`")
    return Field("You hold", "\n".join(lines))


def _progress(standing: Standing) -> str:
    ahead = standing.forecast
    if not ahead.lacking:
        return "You can afford it now."
    estimates = []
    if ahead.raids is not None:
        estimates.append(counted(ahead.raids, "raid"))
    if ahead.days is not None:
        sources = ["at your pace"] * bool(standing.pace.raids_a_day)
        sources += ["with collectors" if sources else "of collecting"] * bool(standing.production)
        estimates.append(" ".join([_days(ahead.days), *sources]))
    if not estimates:
        return f"{ahead.lacking} to go. Log a raid that brings it in, and I can estimate the time."
    return f"{ahead.lacking} to go. Estimate: {', or '.join(estimates)}."


def _days(days: float) -> str:
    if days < 1:
        return "under a day"
    return counted(math.ceil(days), "day")


def _warnings(standing: Standing) -> Iterator[str]:
    held, room, goal = standing.held, standing.room, standing.goal
    for each in about_to_overflow(held, room, standing.pace.per_raid):
        if held[each] > room[each]:
            yield (
                f"That is more {each.label} than I think you can store. "
                "If your storages have grown, send a new `/troops import`"
            )
        elif held[each] == room[each]:
            yield f"Your {each.label} storage is full, and any more overflows. Spend some."
        else:
            left = short_amount(room[each] - held[each])
            yield f"Your {each.label} storage is about to overflow: room for {left} more."
    for each in Resource:
        if goal and room and goal.price[each] > room[each]:
            yield (
                f"Your storages cannot hold the price: they take {short_amount(room[each])} "
                f"{each.label}, and it is {short_amount(goal.price[each])}. Upgrade them first."
            )


def _standing_data(standing: Standing) -> dict[str, object]:
    data: dict[str, object] = {
        "balance": asdict(standing.held),
        "capacity": asdict(standing.room) if standing.room else None,
        "warnings": list(_warnings(standing)),
    }
    if goal := standing.goal:
        data |= {"goal": goal.label, "price": asdict(goal.price), **asdict(standing.forecast)}
    return data
