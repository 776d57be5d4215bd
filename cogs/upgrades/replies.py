"""The answer of /upgrades, put together."""

from collections.abc import Sequence
from typing import Literal

from cogs.runtime.reply import Action, Button, Field, Option, Reply
from cogs.shared.village_choice import village_label
from cogs.upgrades import builders, heroes, laboratory
from db.villages import SavedVillage
from solver.clans.gamedata.levels import Ore
from solver.clans.gamedata.upgradables import BuildingId
from solver.clans.upgrades.advice import Advice
from solver.clans.upgrades.research import By
from solver.clans.village.timers import Timer, Worker
from solver.common.durations import span

Part = Literal["research", "builders", "ore"]

_PARTS = {
    None: "Summary",
    "research": "All research",
    "builders": "All building",
    "ore": "Ore and pets",
}
_TITLES = {None: "Upgrades", "research": "Research", "builders": "Building", "ore": "Ore and pets"}
_STRENGTH = "A gain is in our own measure of strength: the army's hitpoints × its damage."
_FOOTERS = {
    None: _STRENGTH,
    "research": f"{_STRENGTH} One that says “about” is our estimate.",
    "builders": "",
    "ore": "The value of an item or a pet is our own measure: its level, and how well it suits.",
}


def advice_reply(
    advice: Advice,
    saved: SavedVillage,
    ore_held: Ore | None,
    by: By,
    show: Part | None,
    now: int,
    options: dict[str, Option],
) -> Reply:
    """`options` are those that a button must repeat."""
    village, ranking = saved.village, advice.ranking
    lines, fields, notes = list[str](), list[Field](), list[str]()
    if show in (None, "research"):
        lines.append(laboratory.headline(advice, village, by, now))
        fields += laboratory.research_fields(advice, by, in_full=bool(show))
        notes += laboratory.notes(advice, saved, is_chosen=options["army"] is not None)
    if show in (None, "builders"):
        lines += builders.headline(advice, village, now)
        fields += builders.builder_fields(advice, village, in_full=bool(show))
    if show in (None, "ore"):
        lines += [*heroes.ore_headline(advice), *heroes.pet_headline(advice, village, now)]
    if show == "ore":
        lines += heroes.no_ore_line(advice, village)
        fields += heroes.ore_fields(advice, village, ore_held)
        if village.assumed_items:
            notes.append("I assume maxed items. To correct one: `/troops set levels:fireball 12`")
    else:
        running = (f"{_named(timer)}: {span(timer.ends_at - now)} left" for timer in village.timers)
        fields.append(Field("Under way", "\n".join(running)))
    lines += [*notes, *saved.caveats]

    def button(label: str, **changes: Option) -> Button:
        return Button(label, Action("upgrades", {**options, "by": by, **changes}, replace=True))

    controls = [button(label, show=part) for part, label in _PARTS.items() if part != show]
    if show in (None, "research"):
        other = "cost" if by == "time" else "time"
        controls.append(button(f"Rank by {other}", by=other, show=show))
    if village.builders:
        controls.append(Button("Whole plan", Action("plan", {"village": saved.name})))
    researching = village.timers_of(Worker.LABORATORY)
    return Reply(
        f"{_TITLES[show]} for {village_label(saved.name, village)}",
        "\n".join(lines),
        [each for each in fields if each.text],
        footer=_FOOTERS[show],
        controls=controls,
        data={
            "army": ranking.army,
            "by": by,
            "research": laboratory.research_data(advice.startable),
            "for_laboratory": next(iter(laboratory.research_data(ranking.research[:1])), None),
            "maxed": ranking.stalled == "maxed",
            "next_style": ranking.next_style,
            "next_research": laboratory.research_data(ranking.next_research),
            "laboratory": village.building_level(BuildingId.LABORATORY),
            "laboratory_idle": not researching if village.buildings else None,
            "under_way": _timer_data(village.timers),
            "finished": _timer_data(saved.finished),
            **builders.builder_data(advice, village),
            **heroes.hero_data(advice),
            "notes": lines,
        },
    )


def _named(timer: Timer) -> str:
    return f"{timer} ({timer.worker.title()})" if timer.goblin else str(timer)


def _timer_data(timers: Sequence[Timer]) -> list[dict[str, object]]:
    return [
        {"name": t.name, "level": t.level + 1, "ends_at": t.ends_at, "worker": t.worker}
        for t in timers
    ]
