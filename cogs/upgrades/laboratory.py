"""What /upgrades says about research."""

from collections.abc import Iterator, Sequence

from cogs.runtime.reply import Field
from solver.clans.upgrades.prices import Upgrade, is_researched, under_way
from solver.clans.upgrades.research import By, Ranking, Research
from solver.clans.village.state import Village
from solver.common.durations import span

_SHOWN = 5


def priced(upgrade: Upgrade) -> str:
    """An upgrade's price and time, or for a wall its price alone."""
    price = str(upgrade.price) if upgrade.cost else "free"
    return f"{price}, {span(upgrade.seconds)}" if upgrade.seconds else price


def headline(ranking: Ranking, village: Village, by: By) -> Iterator[str]:
    """What to research next, and why."""
    army, hall = ranking.army, village.town_hall
    match ranking.stalled:
        case None:
            outlay = "for its time" if by == "time" else "for its price"
            best = ranking.research[0].upgrade
            yield f"Research {best} next: it adds most to your {army} army {outlay}."
            return
        case "maxed":
            yield f"The troops of your {army} army are maxed for TH{hall}."
        case "under way":
            yield f"The troops of your {army} army have nothing to start but what is under way."
        case "laboratory" if not ranking.laboratory:
            yield "Build the Laboratory to start research."
        case "laboratory":
            yield f"The troops of your {army} army need a better Laboratory."
    first = ranking.research[0] if ranking.research else None
    if first and first.gain:
        yield f"To finish that army, research {first.upgrade} next."
    if ranking.next_style:
        yield f"To ready {ranking.next_style}, research {ranking.next_research[0].upgrade}."
    elif first and not first.gain:
        yield f"No style's troops gain from what is left. Research {first.upgrade} next."


def state(ranking: Ranking, village: Village, now: int) -> Iterator[str]:
    """What the laboratory is doing, as far as the export tells."""
    if not village.buildings:
        if ranking.laboratory:
            yield (
                f"This village has no buildings saved, so I assume TH{village.town_hall}'s "
                f"Laboratory, level {ranking.laboratory}. For your own: `/troops import`"
            )
        return
    running = [each for each in under_way(village) if is_researched(each.upgrade.thing)]
    for each in running:
        if each.ends_at > now:
            yield f"Under way: {each.upgrade}, {span(each.ends_at - now)} left."
        else:
            yield f"{each.upgrade} has finished by now, so your laboratory may be idle."
    if ranking.research and not running:
        yield "Your laboratory was idle at your last import. It is the bottleneck: keep it busy."


def research_fields(ranking: Ranking, by: By, *, in_full: bool) -> list[Field]:
    limit = None if in_full else _SHOWN
    gaining = [each for each in ranking.research if each.gain]
    fields = [
        Field(f"Research for {ranking.army}, best for its {by} first", _lines(gaining[:limit])),
        Field(f"Research for {ranking.next_style}", _lines(ranking.next_research[:limit])),
    ]
    if in_full:
        listed = {each.upgrade for each in (*gaining, *ranking.next_research)}
        rest = [each for each in ranking.research if each.upgrade not in listed]
        fields.append(Field("Adds nothing to this army", _lines(rest)))
    return fields


def research_data(research: Sequence[Research]) -> list[dict[str, object]]:
    return [{**upgrade_data(r.upgrade), "gain": r.gain, "by_rule": r.by_rule} for r in research]


def upgrade_data(upgrade: Upgrade) -> dict[str, object]:
    return {
        "name": upgrade.thing.name,
        "level": upgrade.level,
        "cost": upgrade.cost,
        "resource": upgrade.thing.resource,
        "seconds": upgrade.seconds,
    }


def _lines(research: Sequence[Research]) -> str:
    def gain(each: Research) -> str:
        percent = f"+{each.gain:.1%}" if each.gain >= 0.0005 else "under +0.1%"
        return f" ({percent}{' by rule' * each.by_rule})" if each.gain else ""

    return "\n".join(f"{each.upgrade}{gain(each)}: {priced(each.upgrade)}" for each in research)
