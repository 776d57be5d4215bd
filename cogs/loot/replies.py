"""What /loot says about entries, the balance and the goal."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from cogs.loot.book import Book, Standing
from cogs.loot.purchases import level_reached
from cogs.runtime.call import now
from cogs.runtime.reply import Action, Button, Control, Field, Reply
from solver.clans.gamedata.levels import Ore
from solver.clans.loot.funds import Funds
from solver.clans.loot.history import RECENT_DAYS
from solver.clans.loot.ledger import Entry
from solver.clans.loot.savings import Purchase, about_to_overflow
from solver.clans.village.resources import Resource
from solver.common.amounts import short_amount
from solver.common.durations import span
from solver.common.text import counted, short_listing

_TITLES = {"raid": "Raid logged", "spend": "Spending logged", "balance": "Balance set"}
_NOUNS = {"raid": "raid", "spend": "spending", "balance": "balance"}
_STEPS_SHOWN = 8


def logged(book: Book, standing: Standing, entry: Entry, bought: Purchase | None = None) -> Reply:
    undo = Action("loot take back", {"entry_id": entry.id, "village": book.name}, replace=True)
    lines = [] if entry.kind == "balance" else [f"{_details(entry)}."]
    if bought:
        lines.append(f"That was your goal, {goal_name(bought)}. Set the next with `/loot goal`")
    data = {**_entry_data(entry), "goal_bought": bought is not None}
    return _summary(_TITLES[entry.kind], lines, book, standing, [Button("Undo", undo)], data)


def already_synced(book: Book, standing: Standing, entry: Entry) -> Reply:
    lines = [
        f"The game's log has it, from {ago(entry.at)}: {_details(entry)}.",
        "It counts once. If you meant another raid, `/loot sync` brings that in.",
    ]
    return _summary("Already logged", lines, book, standing, (), _entry_data(entry))


def undone(book: Book, standing: Standing, entry: Entry) -> Reply:
    lines = [f"Took back {described(entry)}."]
    if entry.stars is not None:
        lines.append("A sync will not bring it back.")
    return _summary("Undone", lines, book, standing, (), {"undone": entry.kind})


def balance(book: Book, standing: Standing) -> Reply:
    return _summary("Your balance", [], book, standing, (), {})


def goal_reply(book: Book, standing: Standing) -> Reply:
    fields, goal = [held_field(standing)], standing.goal
    has = goal and goal.label and book.village and level_reached(goal.label, book.village)
    owned = [f"Check the level: this village already has {has}."] if has else []
    if standing.steps:
        fields.insert(0, Field("First you need", _steps(standing)))
    if standing.forecast.lacking:
        fields.append(Field("Estimated from", "\n".join(_basis(book, standing))))
    return Reply(
        _goal_title(standing),
        "\n".join([_progress(standing), *owned, *_warnings(standing), *book.caveats]),
        fields,
        footer=book.footer,
        data={
            **standing_data(standing),
            "per_raid": asdict(standing.pace.per_raid),
            "raids_per_day": standing.pace.raids_a_day,
            "collectors_per_day": asdict(standing.production),
        },
    )


def described(entry: Entry) -> str:
    return f"the {_NOUNS[entry.kind]} of {_details(entry)}"


def goal_name(goal: Purchase | None) -> str:
    if not goal:
        return "that you had reached"
    return f"{goal.label}, {goal.price}" if goal.label else str(goal.price)


def ago(moment: int) -> str:
    return f"{span(now() - moment)} ago" if now() - moment >= 60 else "a moment ago"


def standing_fields(standing: Standing) -> list[Field]:
    fields = [held_field(standing)]
    if standing.goal:
        fields.append(Field(_goal_title(standing), _progress(standing)))
    return fields


def held_field(standing: Standing) -> Field:
    held, room = standing.held.loot, standing.room
    lines = [
        f"{held[each]:,} {each.label}" + (f" of {short_amount(room[each])}" if room[each] else "")
        for each in Resource
        if held[each] or room[each] or each is not Resource.DARK
    ]
    if not standing.balance_was_set:
        lines.append("Counted from zero. To correct it: `/loot balance gold:2m elixir:1.5m`")
    if standing.ore_was_set:
        lines.append("{:,} shiny, {:,} glowy and {:,} starry ore".format(*standing.held.ore))
    elif any(standing.price.ore):
        lines.append("No ore that I know of. Tell me: `/loot balance shiny:3000 glowy:200`")
    return Field("You hold", "\n".join(lines))


def standing_data(standing: Standing) -> dict[str, object]:
    data: dict[str, object] = {
        "balance": asdict(standing.held.loot),
        "ore": standing.held.ore._asdict() if standing.ore_was_set else None,
        "capacity": asdict(standing.room) if standing.room else None,
        "warnings": list(_warnings(standing)),
    }
    if goal := standing.goal:
        ahead = standing.forecast
        data |= {
            "goal": goal.label,
            "price": asdict(standing.price.loot),
            "ore_price": standing.price.ore._asdict(),
            "before": [{"name": each.label, **each.price.amounts} for each in standing.steps],
            "lacking": asdict(ahead.lacking.loot),
            "ore_lacking": ahead.lacking.ore._asdict(),
            "raids": ahead.raids,
            "days": ahead.days,
        }
    return data


def _summary(
    title: str,
    lines: Sequence[str],
    book: Book,
    standing: Standing,
    controls: Sequence[Control],
    data: dict[str, object],
) -> Reply:
    return Reply(
        title,
        "\n".join([*lines, *_warnings(standing), *book.caveats]),
        standing_fields(standing),
        footer=book.footer,
        controls=controls,
        data={**data, **standing_data(standing)},
    )


def _entry_data(entry: Entry) -> dict[str, object]:
    amounts = {**asdict(entry.amounts.loot), **entry.amounts.amounts}
    return {"kind": entry.kind, **amounts, "army": entry.army, "synced": entry.stars is not None}


def _details(entry: Entry) -> str:
    army = f" with {entry.army}" if entry.army else ""
    return entry.amounts.in_full() + army + (f" ({entry.note})" if entry.note else "")


def _steps(standing: Standing) -> str:
    """Each thing once, from the lowest level that is needed to the highest."""
    needed: dict[str, list[int]] = {}
    for each in standing.steps:
        name, _, level = str(each.label).rpartition(" ")
        needed.setdefault(name, []).append(int(level))

    def worded(name: str, levels: list[int]) -> str:
        low, high, count = min(levels), max(levels), max(Counter(levels).values())
        text = f"{name} {low} to {high}" if low < high else f"{name} {high}"
        return f"{count} × {text}" if count > 1 else text

    return f"{short_listing([worded(*each) for each in needed.items()], _STEPS_SHOWN)}."


def _goal_title(standing: Standing) -> str:
    if standing.goal and standing.steps:
        return f"Goal: {standing.goal.label}, {standing.price} in all"
    return f"Goal: {goal_name(standing.goal)}"


def _basis(book: Book, standing: Standing) -> Iterator[str]:
    pace, lacking = standing.pace, standing.forecast.lacking
    if lacking.loot:
        if pace.raids_a_day:
            yield f"{pace.per_raid} a raid, at {round(pace.raids_a_day, 1):g} a day lately."
        elif pace.per_raid:
            yield f"{pace.per_raid} a raid, but none in the last {RECENT_DAYS} days."
        else:
            yield "No raids are logged yet. Use `/loot sync` or `/loot add gold:450k elixir:400k`"
    if not book.village:
        yield "I don't know your village. Tell me with `/troops import`"
    elif lacking.loot:
        assumed = "" if book.village.buildings else ", if they are maxed"
        yield f"{standing.production} a day from collectors{assumed}."
    if any(lacking.ore) and (income := standing.ore_income):
        yield (
            f"{Funds(ore=Ore(*map(round, income.daily)))} a day, from the star bonus of "
            f"{income.league} and {counted(income.wars, 'war')} a week. For your own league: "
            "`/upgrades show:ore league:Titan 25`"
        )


def _progress(standing: Standing) -> str:
    ahead = standing.forecast
    steps = f", with {counted(len(standing.steps), 'upgrade')} before it" if standing.steps else ""
    if not ahead.lacking:
        return f"You can afford it now{steps}, by my count."
    estimates = [] if ahead.raids is None else [counted(ahead.raids, "raid")]
    if ahead.days is not None:
        days = "under a day" if ahead.days < 1 else counted(math.ceil(ahead.days), "day")
        estimates.append(days + _sources(standing))
    if estimates:
        return f"{ahead.lacking} to go{steps}. Estimate: {', or '.join(estimates)}."
    hint = "" if any(ahead.lacking.ore) else " Log a raid that brings it in, for an estimate."
    return f"{ahead.lacking} to go{steps}.{hint}"


def _sources(standing: Standing) -> str:
    if any(standing.forecast.lacking.ore):
        return ""
    if not standing.pace.raids_a_day:
        return " of collecting"
    return " at your pace with collectors" if standing.production else " at your pace"


def _warnings(standing: Standing) -> Iterator[str]:
    held, room, goal = standing.held.loot, standing.room, standing.goal
    for each in about_to_overflow(held, room, standing.pace.per_raid):
        if held[each] > room[each]:
            yield (
                f"That is more {each.label} than I think you can store. "
                "If your storages have grown, send a new `/troops import`"
            )
        elif held[each] == room[each]:
            yield f"By my count, your {each.label} storage is full. Any more overflows."
        else:
            left = short_amount(room[each] - held[each])
            yield f"Your {each.label} storage is about to overflow: room for {left} more."
    for each in Resource:
        if goal and room and goal.price[each] > room[each]:
            yield (
                f"Your storages cannot hold the price: they take {short_amount(room[each])} "
                f"{each.label}, and it is {short_amount(goal.price[each])}. Upgrade them first."
            )
