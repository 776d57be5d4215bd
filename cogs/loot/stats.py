"""/loot stats: the sums, the chart and their wording."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import date, timedelta
from itertools import combinations

from cogs.loot.battles import OPEN_ARMY
from cogs.loot.book import Book
from cogs.runtime.call import now
from cogs.runtime.reply import Action, Button, Choice, Control, Field, Menu, Picture, Reply
from solver.clans.loot.chart import draw_loot
from solver.clans.loot.comparison import ArmyRecord, Lead, loot_leads, star_leads
from solver.clans.loot.days import dated, day_of, start_of_last
from solver.clans.loot.history import Defences, Stats, Tally
from solver.clans.village.resources import Resource
from solver.common.amounts import short_amount
from solver.common.text import counted, listing

_FEWEST_CHARTED, _MOST_CHARTED = 7, 21
_ARMIES_SHOWN = 5


async def stats_reply(book: Book, days: int | None) -> Reply:
    period = f" in the last {counted(days, 'day')}" if days else ""
    since = start_of_last(days, now(), book.zone) if days else 0
    stats, defences = await book.log.stats(since, book.zone), await book.battles.defences(since)
    data = {"defences": asdict(defences), "timezone": book.preferred.time_zone}
    if not stats:
        return Reply(
            f"No raids logged{period}",
            "Read them from the game with `/loot sync`, or type `/loot add gold:450k elixir:400k`",
            _defence_fields(defences),
            footer=book.footer,
            controls=await _controls(book, (), defences),
            data={"raids": 0, **data},
        )
    charted, shown = _charted(stats), stats.armies[:_ARMIES_SHOWN]
    chart = await book.call.run(draw_loot, [(day, tally.loot) for day, tally in charted.items()])
    alt = f"Bars of the loot of each day from {dated(min(charted))} to {dated(max(charted))}."
    today = stats.by_day.get(day_of(now(), book.zone), Tally())
    best, best_day = stats.best, day_of(stats.best.at, book.zone)
    best_army = f", with {best.army}" if best.army else ""
    lines = [f"{stats.total.loot} in all."]
    if not book.preferred.time_zone_set:
        lines.append("Days are in UTC. To use yours: `/loot stats timezone:Kolkata`")
    return Reply(
        counted(stats.total.raids, "raid") + period,
        "\n".join(lines),
        [
            Field("Average raid", str(stats.total.per_raid)),
            Field(f"Average day ({counted(len(stats.by_day), 'day')} raided)", str(stats.per_day)),
            Field(f"Today ({counted(today.raids, 'raid')})", str(today.loot or "Nothing yet")),
            Field("Best raid", f"{best.amounts}, on {dated(best_day)}{best_army}"),
            *_army_fields(shown),
            *_defence_fields(defences),
        ],
        footer=f"{book.footer} · {book.preferred.time_zone}",
        picture=Picture("loot.png", chart, alt),
        controls=await _controls(book, shown, defences),
        data={
            **_tally_data(stats.total),
            "per_day": asdict(stats.per_day),
            "days_raided": len(stats.by_day),
            "best": {**asdict(best.amounts.loot), "date": str(best_day), "army": best.army},
            "armies": _armies_data(stats.armies, shown),
            "days": [{"date": str(day), **_tally_data(tally)} for day, tally in charted.items()],
            **data,
        },
    )


def _charted(stats: Stats) -> dict[date, Tally]:
    """The days up to the latest raid, with the idle ones between."""
    first, last = min(stats.by_day), max(stats.by_day)
    length = min(max((last - first).days + 1, _FEWEST_CHARTED), _MOST_CHARTED)
    days = (last - timedelta(back) for back in reversed(range(length)))
    return {day: stats.by_day.get(day, Tally()) for day in days}


def _army_fields(armies: Sequence[ArmyRecord]) -> list[Field]:
    if not armies:
        hint = "`/loot sync` names them. Or name a saved army: `/loot add gold:450k army:barch`"
        return [Field("Armies", hint)]
    fields = [
        Field(f"{_name(each)}, {counted(each.raids, 'raid')}", "\n".join(_army_lines(each)))
        for each in armies
    ]
    if notes := "\n".join(_comparison(armies)):
        fields.append(Field("What that shows", notes))
    return fields


def _army_lines(army: ArmyRecord) -> Iterator[str]:
    for each in Resource:
        if army.loot[each] or (each is Resource.GOLD and not army.loot):
            span = army.loot_interval(each)
            bounds = f" ({short_amount(span.low)}-{short_amount(span.high)})" if span else ""
            yield f"{short_amount(army.per_raid[each])} {each.label} a raid{bounds}"
    if stars := army.three_star_interval:
        yield f"{army.three_star_rate:.0%} three stars ({100 * stars.low:.0f}-{stars.high:.0%})"


def _comparison(armies: Sequence[ArmyRecord]) -> Iterator[str]:
    on_loot, on_stars = loot_leads(armies), star_leads(armies)
    yield from _verdicts(on_loot, "More loot")
    yield from _verdicts(on_stars, "More three stars")
    apart = {frozenset(map(_name, pair)) for pair in (*on_loot, *on_stars)}
    if len(apart) < sum(one.ranked == other.ranked for one, other in combinations(armies, 2)):
        yield f"I can't tell {'the others' if apart else 'these'} apart yet."
    if any(each.raids > 1 or each.scored for each in armies):
        yield "Brackets hold the long-run figure, with 95% confidence."


def _verdicts(leads: Sequence[Lead], measure: str) -> Iterator[str]:
    for leader in dict.fromkeys(_name(ahead) for ahead, _ in leads):
        others = (_name(behind) for ahead, behind in leads if _name(ahead) == leader)
        yield f"{measure} with {leader} than with {listing(others, 'or')}."


def _name(army: ArmyRecord) -> str:
    return f"{army.name} (ranked)" if army.ranked else army.name


def _defence_fields(defences: Defences) -> list[Field]:
    if not defences.count:
        return []
    lines = [f"{defences.three_starred} gave up three stars."]
    if farming := defences.count - defences.ranked:
        which = f" in the {farming} not ranked" if defences.ranked else ""
        lines.append(f"Attackers took {defences.taken}{which}.")
    return [Field(counted(defences.count, "defence"), " ".join(lines))]


async def _controls(book: Book, armies: Sequence[ArmyRecord], defences: Defences) -> list[Control]:
    latest, controls = await book.battles.latest_by_style(), list[Control]()
    if latest or defences.count:
        controls.append(Button("Battles", Action("loot battles", {"village": book.name})))
    choices = [
        Choice(_name(each), str(latest[each.name, each.ranked]), "As you last used it")
        for each in armies
        if (each.name, each.ranked) in latest
    ]
    if choices:
        controls.append(Menu("Open an army", Action(OPEN_ARMY), "battle", choices))
    return controls


def _tally_data(tally: Tally) -> dict[str, object]:
    return {"raids": tally.raids, "total": asdict(tally.loot), "per_raid": asdict(tally.per_raid)}


def _armies_data(armies: Sequence[ArmyRecord], compared: Sequence[ArmyRecord]) -> list[object]:
    on_loot, on_stars = loot_leads(compared), star_leads(compared)
    return [
        {
            "name": army.name,
            "ranked": army.ranked,
            **_tally_data(Tally(army.raids, army.loot)),
            "per_raid_interval": {each: army.loot_interval(each) for each in Resource},
            "three_star_rate": army.three_star_rate,
            "three_star_interval": army.three_star_interval,
            "earns_more_than": [other.name for ahead, other in on_loot if ahead is army],
            "more_three_stars_than": [other.name for ahead, other in on_stars if ahead is army],
        }
        for army in armies
    ]
