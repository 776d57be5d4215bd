"""/loot stats: the sums, the chart and their wording."""

from dataclasses import asdict
from datetime import date, timedelta

from cogs.loot.book import Book
from cogs.loot.replies import footer
from cogs.runtime.call import Call, now
from cogs.runtime.reply import Field, Picture, Reply
from solver.clans.loot.chart import draw_loot
from solver.clans.loot.days import day_of, start_of_last
from solver.clans.loot.history import Stats, Tally
from solver.common.text import counted

_FEWEST_CHARTED, _MOST_CHARTED = 7, 21
_ARMIES_SHOWN = 5


async def stats_reply(call: Call, book: Book, days: int | None) -> Reply:
    period = f" in the last {counted(days, 'day')}" if days else ""
    stats = await book.log.stats(start_of_last(days, now(), book.zone) if days else 0, book.zone)
    if not stats:
        return Reply(
            f"No raids logged{period}",
            "After a raid, type `/loot add gold:450k elixir:400k dark:3k`",
            footer=footer(book),
            data={"raids": 0, "timezone": book.preferred.time_zone},
        )
    charted = _charted(stats)
    chart = await call.run(draw_loot, [(day, tally.loot) for day, tally in charted.items()])
    alt = f"Bars of the loot of each day from {_dated(min(charted))} to {_dated(max(charted))}."
    today = stats.by_day.get(day_of(now(), book.zone), Tally())
    best_day = day_of(stats.best.at, book.zone)
    best_army = f", with {stats.best.army}" if stats.best.army else ""
    unset = "Days are in UTC. To use yours: `/loot stats timezone:Kolkata`"
    return Reply(
        counted(stats.total.raids, "raid") + period,
        "\n".join([f"{stats.total.loot} in all.", *[unset] * (not book.preferred.time_zone_set)]),
        [
            Field("Average raid", str(stats.total.per_raid)),
            Field(f"Average day ({counted(len(stats.by_day), 'day')} raided)", str(stats.per_day)),
            Field(f"Today ({counted(today.raids, 'raid')})", str(today.loot or "Nothing yet")),
            Field("Best raid", f"{stats.best.amounts}, on {_dated(best_day)}{best_army}"),
            Field("Armies, by what a raid earns", _armies(stats)),
        ],
        footer=f"{footer(book)} · {book.preferred.time_zone}",
        picture=Picture("loot.png", chart, alt),
        data={
            **_tally_data(stats.total),
            "per_day": asdict(stats.per_day),
            "days_raided": len(stats.by_day),
            "best": {**asdict(stats.best.amounts), "date": str(best_day), "army": stats.best.army},
            "armies": [{"name": name, **_tally_data(t)} for name, t in stats.by_army.items()],
            "days": [{"date": str(day), **_tally_data(tally)} for day, tally in charted.items()],
            "timezone": book.preferred.time_zone,
        },
    )


def _charted(stats: Stats) -> dict[date, Tally]:
    """The days up to the latest raid, with the idle ones between."""
    first, last = min(stats.by_day), max(stats.by_day)
    length = min(max((last - first).days + 1, _FEWEST_CHARTED), _MOST_CHARTED)
    days = (last - timedelta(back) for back in reversed(range(length)))
    return {day: stats.by_day.get(day, Tally()) for day in days}


def _armies(stats: Stats) -> str:
    lines = [
        f"{name}: {tally.per_raid} ({counted(tally.raids, 'raid')})"
        for name, tally in list(stats.by_army.items())[:_ARMIES_SHOWN]
    ]
    return "\n".join(lines) or "Name a saved army as you log: `/loot add gold:450k army:barch`"


def _dated(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _tally_data(tally: Tally) -> dict[str, object]:
    return {"raids": tally.raids, "total": asdict(tally.loot), "per_raid": asdict(tally.per_raid)}
