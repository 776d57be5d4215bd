"""The answer of /upgrades, put together."""

from typing import Literal

from cogs.runtime.reply import Action, Button, Option, Reply
from cogs.upgrades import builders, laboratory
from db.villages import SavedVillage
from solver.clans.upgrades.advice import Advice
from solver.clans.upgrades.prices import is_researched, under_way
from solver.clans.upgrades.research import By
from solver.common.text import counted

Part = Literal["research", "builders"]


def advice_reply(
    advice: Advice,
    saved: SavedVillage,
    by: By,
    show: Part | None,
    now: int,
    options: dict[str, Option],
) -> Reply:
    """`options` are those that a button must repeat."""
    village, ranking = saved.village, advice.ranking
    timers = under_way(village)
    lines, fields = [], []
    if show != "builders":
        lines += [
            *laboratory.headline(ranking, village, by),
            *laboratory.state(ranking, village, now),
        ]
        fields += laboratory.research_fields(ranking, by, in_full=bool(show))
    if show != "research":
        lines += builders.headline(advice, village)
        fields += builders.builder_fields(advice, village, now, in_full=bool(show))
    if ended := sum(each.ends_at <= now for each in timers):
        lines.append(
            f"{counted(ended, 'timer has', 'timers have')} run out since your export, "
            "and I go by its levels. Send a new one: `/troops import`"
        )

    def button(label: str, **changes: Option) -> Button:
        return Button(label, Action("upgrades", {**options, "by": by, **changes}, replace=True))

    other = "cost" if by == "time" else "time"
    parts = {None: "Summary", "research": "All research", "builders": "All building"}
    controls = [button(label, show=part) for part, label in parts.items() if part != show]
    controls += [button(f"Rank by {other}", by=other, show=show)] * (show != "builders")
    researching = any(is_researched(each.upgrade.thing) for each in timers)
    return Reply(
        f"Upgrades for {saved.name}, TH{village.town_hall}",
        "\n".join(lines),
        [each for each in fields if each.text],
        footer="A gain is in our measure of strength: the army's hitpoints × its damage.",
        controls=controls,
        data={
            "army": ranking.army,
            "by": by,
            "research": laboratory.research_data(ranking.research),
            "maxed": ranking.stalled == "maxed",
            "next_style": ranking.next_style,
            "next_research": laboratory.research_data(ranking.next_research),
            "laboratory": ranking.laboratory,
            "laboratory_idle": not researching if village.buildings else None,
            "under_way": [
                {"name": t.upgrade.thing.name, "level": t.upgrade.level, "ends_at": t.ends_at}
                for t in timers
            ],
            **builders.builder_data(advice, village),
            "notes": lines,
        },
    )
