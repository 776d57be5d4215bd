"""What /upgrades says about builders."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from cogs.runtime.reply import Field
from cogs.upgrades.wording import busy_for, locked_lines, upgrade_data
from solver.clans.upgrades.advice import Advice
from solver.clans.upgrades.checklist import (
    Climb,
    Outlay,
    first_at_next_hall,
    gems_for_next_builder,
    next_town_hall,
)
from solver.clans.upgrades.prices import long_span
from solver.clans.upgrades.stages import stages
from solver.clans.village.resources import storage_room
from solver.clans.village.state import Village
from solver.clans.village.timers import Worker
from solver.common.amounts import short_amount
from solver.common.text import counted

_LOCKED_SHOWN = 3
_GEMS = "Keep gems for builders, and never spend them on timers."


def headline(advice: Advice, village: Village, now: int) -> Iterator[str]:
    """A job for each idle builder, or else when the next is free."""
    idle, upgrades = village.idle_builders, advice.for_builders
    are_idle = f"{counted(idle, 'builder is', 'builders are')} idle"
    builder = f"Next builder{busy_for(village, Worker.BUILDER, now)}"
    if idle and upgrades:
        yield f"{are_idle}:"
        for upgrade, count in Counter(upgrades).items():
            times, each = (f"{count} × ", " each") if count > 1 else ("", "")
            yield f"• {times}{upgrade} ({upgrade.priced}{each})"
        if spare := idle - len(upgrades):
            yield f"• Nothing else can be started{_but_walls(advice)}, for the other {spare}."
    elif idle:
        yield f"{are_idle}, with nothing to start{_but_walls(advice)}."
    elif upgrades:
        yield f"{builder}: {upgrades[0]} ({upgrades[0].priced})."
    elif village.timers_of(Worker.BUILDER):
        yield f"{builder}: nothing to start{_but_walls(advice)}."


def builder_fields(advice: Advice, village: Village, *, in_full: bool) -> list[Field]:
    ending = [*(_next_hall(village) if in_full else ()), _distance(advice, village)]
    if not village.buildings:
        order = [f"{number}. {each.title}. {each.why}" for number, each in enumerate(stages(), 1)]
        return [Field("Builders, in this order", "\n".join([*order, _GEMS])), *ending]
    if in_full:
        fields = [
            Field(f"{number}. {stage.title}", "\n".join([stage.why, *map(_line, climbs)]))
            for number, (stage, climbs) in enumerate(advice.checklist.items(), 1)
        ]
    else:
        climbs = [each for members in advice.checklist.values() for each in members]
        locked = locked_lines([each for each in climbs if each.is_locked], _LOCKED_SHOWN)
        fields = [Field("Locked, for builders", "\n".join(locked))]
    if gems := gems_for_next_builder(village):
        fields.append(Field("Gems", f"{_GEMS} Your next costs {gems:,}."))
    return [*fields, *ending]


def builder_data(advice: Advice, village: Village) -> dict[str, object]:
    exported = bool(village.buildings)
    return {
        "order": [stage.title for stage in stages()],
        "idle_builders": village.idle_builders if exported else None,
        "next_builds": [upgrade_data(each) for each in advice.for_builders],
        "builders": [
            {
                "stage": stage.title,
                **upgrade_data(each.next),
                "count": each.count,
                "top": each.top,
                "waits_for": each.waits_for or None,
            }
            for stage, climbs in advice.checklist.items()
            for each in climbs
        ],
        "save_up": asdict(Outlay.of(first_at_next_hall(village.town_hall)).price),
        "to_max": {
            "research": asdict(advice.research_left),
            "building": asdict(advice.building_left) if exported else None,
        },
    }


def _but_walls(advice: Advice) -> str:
    return " but walls" if stages()[-1] in advice.checklist else ""


def _line(climb: Climb) -> str:
    step = climb.next
    count, each = (f"{climb.count} × ", " each") if climb.count > 1 else ("", "")
    levels = f"{climb.level} → {step.level}" if climb.level else "(new)"
    notes = [f"max {climb.top}"] if climb.top > step.level else []
    if climb.waits_for:
        notes.append(f"after {climb.waits_for}")
    note = f" ({', '.join(notes)})" if notes else ""
    return f"{count}{climb.thing.name} {levels}: {step.priced}{each}{note}"


def _next_hall(village: Village) -> Iterator[Field]:
    hall = village.town_hall
    climbs = first_at_next_hall(hall)
    if not climbs:
        return
    lines = []
    if upgrade := next_town_hall(village):
        lines.append(f"Start it last: {upgrade.priced}.")
    price, room = Outlay.of(climbs).price, storage_room(village)
    if room.covers(price):
        lines.append(f"Before it finishes, save {price} for:")
    else:
        lines.append(
            f"Before it finishes, fill up on elixir ({short_amount(room.elixir)}). "
            f"These take {price} in all:"
        )
    for each in climbs:
        count = f"{each.count} × " if each.count > 1 else ""
        lines.append(f"{count}{each.thing.name} {each.top}: {Outlay.of([each]).price}")
    yield Field(f"Town Hall {hall + 1}", "\n".join(lines))


def _distance(advice: Advice, village: Village) -> Field:
    research, work = advice.research_left, advice.building_left
    lines = []
    if research.price:
        lines.append(f"Research: {long_span(research.seconds)}, {research.price}.")
    if work.price:
        crew = max(village.builders, 1)
        time = f"at least {long_span(work.seconds / crew)} with {counted(crew, 'builder')}"
        lines.append(f"Building: {time if work.seconds else 'walls'}, {work.price}.")
    done = "Nothing is left to start." if village.buildings else "No research is left."
    return Field(f"To a maxed TH{village.town_hall}", "\n".join(lines) or done)
