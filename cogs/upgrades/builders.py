"""What /upgrades says about builders."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from cogs.runtime.reply import Field
from cogs.upgrades.laboratory import priced, upgrade_data
from solver.clans.upgrades import builder_jobs
from solver.clans.upgrades.advice import Advice
from solver.clans.upgrades.builder_jobs import Job, Outlay
from solver.clans.upgrades.prices import is_researched, under_way
from solver.clans.village.resources import storage_room
from solver.clans.village.state import Village
from solver.common.amounts import short_amount
from solver.common.durations import DAY, span
from solver.common.text import counted

_SHOWN = 3
_STAGES_SHOWN = 2
_WAITING = {"under way": "after its timer", "locked": "still locked"}
_GEMS = "Keep gems for builders, and never spend them on timers."


def headline(advice: Advice, village: Village) -> Iterator[str]:
    if upgrade := advice.next_building:
        idle = builder_jobs.idle_builders(village)
        free = f" {counted(idle, 'builder was', 'builders were')} idle." if idle else ""
        yield f"Build {upgrade} next: {priced(upgrade)}.{free}"


def builder_fields(advice: Advice, village: Village, now: int, *, in_full: bool) -> list[Field]:
    ending = [*_next_hall(village), _distance(advice, village)]
    if not village.buildings:
        order = [
            f"{n}. {each.title}. {each.why}" for n, each in enumerate(builder_jobs.stages(), 1)
        ]
        return [Field("Builders, in this order", "\n".join([*order, _GEMS])), *ending]

    stages = list(enumerate(advice.checklist.items(), 1))
    detailed = len(stages) if in_full else _STAGES_SHOWN
    fields = [
        Field(f"{number}. {stage.title}", "\n".join([stage.why, *_jobs(jobs, village, in_full)]))
        for number, (stage, jobs) in stages[:detailed]
    ]
    if later := [stage.title.lower() for _, (stage, _) in stages[detailed:]]:
        fields.append(Field("Then", f"{'; '.join(later).capitalize()}: `/upgrades show:builders`"))
    if gems := builder_jobs.gems_for_next_builder(village):
        fields.append(Field("Gems", f"{_GEMS} Your next costs {gems:,}."))
    running = [
        f"{each.upgrade}: {span(each.ends_at - now)} left"
        for each in under_way(village)
        if each.ends_at > now and not is_researched(each.upgrade.thing)
    ]
    return [*fields, Field("Under way", "\n".join(running)), *ending]


def builder_data(advice: Advice, village: Village) -> dict[str, object]:
    exported = bool(village.buildings)
    return {
        "order": [stage.title for stage in builder_jobs.stages()],
        "builders": [
            {"stage": stage.title, **upgrade_data(job.next), "count": job.count, "top": job.top}
            for stage, jobs in advice.checklist.items()
            for job in jobs
        ],
        "save_up": asdict(Outlay.of(builder_jobs.first_at_next_hall(village.town_hall)).price),
        "to_max": {
            "research": asdict(advice.research_left),
            "building": asdict(advice.building_left) if exported else None,
        },
    }


def _jobs(jobs: Sequence[Job], village: Village, in_full: bool) -> Iterator[str]:
    room, shown = storage_room(village), jobs if in_full else jobs[:_SHOWN]
    for job in shown:
        step = job.next
        count, each = (f"{job.count} × ", " each") if job.count > 1 else ("", "")
        levels = f"{job.level} → {step.level}" if job.level else "(new)"
        notes = [f"max {job.top}"] * (job.top > step.level)
        notes += [_WAITING[job.waiting]] if job.waiting else []
        notes += ["needs bigger storages"] * (not room.covers(step.price))
        note = f" ({', '.join(notes)})" if notes else ""
        yield f"{count}{job.thing.name} {levels}: {priced(step)}{each}{note}"
    if hidden := sum(job.count for job in jobs[len(shown) :]):
        yield f"And {hidden:,} more."


def _next_hall(village: Village) -> Iterator[Field]:
    hall = village.town_hall
    jobs = builder_jobs.first_at_next_hall(hall)
    if not jobs:
        return
    lines = []
    if upgrade := builder_jobs.next_town_hall(village):
        lines.append(f"Start it last: {priced(upgrade)}.")
    price, room = Outlay.of(jobs).price, storage_room(village)
    if room.covers(price):
        lines.append(f"Before it finishes, save {price} for:")
    else:
        lines.append(
            f"Before it finishes, fill up on elixir ({short_amount(room.elixir)}). "
            f"These take {price} in all:"
        )
    for job in jobs:
        count = f"{job.count} × " * (job.count > 1)
        lines.append(f"{count}{job.thing.name} {job.top}: {Outlay.of([job]).price}")
    yield Field(f"Town Hall {hall + 1}", "\n".join(lines))


def _distance(advice: Advice, village: Village) -> Field:
    research, work = advice.research_left, advice.building_left
    lines = [f"Research: {_long(research.seconds)}, {research.price}."] * bool(research.price)
    if work.price:
        crew = max(builder_jobs.builders(village), 1)
        time = f"at least {_long(work.seconds / crew)} with {counted(crew, 'builder')}"
        lines.append(f"Building: {time}, {work.price}.")
    done = "Nothing is left to start." if village.buildings else "No research is left."
    return Field(f"To a maxed TH{village.town_hall}", "\n".join(lines) or done)


def _long(seconds: float) -> str:
    return counted(round(seconds / DAY), "day") if seconds >= 3 * DAY else span(seconds)
