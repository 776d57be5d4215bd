"""What /upgrades says about research."""

from collections.abc import Iterator, Sequence

from cogs.runtime.reply import Field
from cogs.upgrades.wording import busy_for, gain_text, locked_lines, upgrade_data
from db.villages import SavedVillage
from solver.clans.upgrades.advice import Advice
from solver.clans.upgrades.research import By, Ranking, Research
from solver.clans.village.state import Village
from solver.clans.village.timers import Worker
from solver.common.text import counted

_SHOWN = 3


def headline(advice: Advice, village: Village, by: By, now: int) -> str:
    """The one thing to research next, and why."""
    ranking = advice.ranking
    if not ranking.laboratory:
        return "Laboratory: build it to start research."
    busy = busy_for(village, Worker.LABORATORY, now)
    if not ranking.research:
        waits = (f" {each.next} waits for {each.waits_for}." for each in advice.locked)
        return f"Laboratory{busy}: no research can be started.{next(waits, '')}"
    best = ranking.research[0]
    reason = _reason(ranking, village, by)
    return f"Laboratory{busy}: {best.upgrade} ({best.upgrade.priced}). {reason}"


def notes(advice: Advice, saved: SavedVillage, *, is_chosen: bool) -> Iterator[str]:
    """`is_chosen` says that the player named an army this time."""
    ranking, village = advice.ranking, saved.village
    if advice.readier:
        yield f"You are much readier for {advice.readier} than for your own {ranking.army}."
    elif advice.today:
        yield (
            f"Your army for today is {advice.today}. I aim at {ranking.army}, which is better "
            f"regarded at this Town Hall. To stay: `/troops set style:{advice.today}`"
        )
    elif saved.style not in (None, ranking.army) and not is_chosen:
        yield f"No upgrade at this Town Hall opens your own {saved.style}."
    if ranking.laboratory and not village.buildings:
        yield (
            f"This village has no buildings saved, so I assume TH{village.town_hall}'s "
            f"Laboratory, level {ranking.laboratory}. For your own: `/troops import`"
        )


def research_fields(advice: Advice, by: By, *, in_full: bool) -> list[Field]:
    ranking, limit = advice.ranking, None if in_full else _SHOWN
    gaining = [each for each in ranking.research if each.gain]
    fields = [
        Field(f"Research for {ranking.army}, best for its {by} first", _lines(gaining[:limit])),
        Field(f"Research for {ranking.next_style}", _lines(ranking.next_research[:limit])),
        Field(f"Locked, for {ranking.army}", "\n".join(locked_lines(advice.locked, limit))),
    ]
    if in_full:
        listed = {each.upgrade for each in (*gaining, *ranking.next_research)}
        rest = [each for each in ranking.research if each.upgrade not in listed]
        fields.append(Field("Adds nothing to this army", _lines(rest)))
    return fields


def research_data(research: Sequence[Research]) -> list[dict[str, object]]:
    return [
        {**upgrade_data(r.upgrade), "gain": r.gain, "by_rule": r.by_rule, "saves_spells": r.saves}
        for r in research
    ]


def _reason(ranking: Ranking, village: Village, by: By) -> str:
    army = f"your {ranking.army} army"
    if not ranking.stalled:
        return f"It adds most to {army} for its {'time' if by == 'time' else 'price'}."
    if ranking.stalled == "maxed":
        stalled = f"{army} needs no more research at TH{village.town_hall}"
    else:
        stalled = f"the rest for {army} is {ranking.stalled}"
    if ranking.next_style:
        return f"It readies {ranking.next_style}, since {stalled}."
    return f"It is the {'quickest' if by == 'time' else 'cheapest'}, and {stalled}."


def _lines(research: Sequence[Research]) -> str:
    def line(each: Research) -> str:
        notes = [gain_text(each.gain, is_estimate=each.by_rule)] if each.gain else []
        if each.saves:
            notes.append(f"{counted(each.saves, 'spell')} fewer on an Air Defense")
        note = f" ({', '.join(notes)})" if notes else ""
        return f"{each.upgrade}{note}: {each.upgrade.priced}"

    return "\n".join(map(line, research))
