"""What /war league says."""

from collections.abc import Collection, Sequence

from cogs.runtime.reply import Field, Reply
from solver.clans.war.league.lineups import Lineups, Outlook
from solver.clans.war.league.season import FULL_MEDALS, Season
from solver.common.text import counted, listing, short_listing

_BONUSES_SHOWN = 10
_ESTIMATES = "Estimates, by our own model. Days not yet drawn are against a typical opponent."


def league_reply(season: Season, lineups: Lineups, mine: Collection[str], note: str) -> Reply:
    days = range(len(lineups.days))
    by_tag = {each.player.tag: each for each in lineups.outlooks}
    outlooks = [by_tag[each.tag] for each in season.roster]
    to_plan = [day for day in days if not season.played(day)]
    full = sum(each.full_medals_chance for each in outlooks)

    lines = [f"{each.player.name}: {_days(each)}." for each in outlooks if each.player.tag in mine]
    if to_plan:
        lines.append(
            f"Expect about {lineups.expected_stars:.0f} stars, and {full:.0f} of "
            f"{counted(len(outlooks), 'player')} on {FULL_MEDALS} or more."
        )
    else:
        lines.append(
            f"Every line-up is set. {sum(o.stars >= FULL_MEDALS for o in outlooks)} of "
            f"{counted(len(outlooks), 'player')} have {FULL_MEDALS} stars or more."
        )
    if 0 < len(to_plan) < len(days):
        lines.append(f"The line-ups before day {to_plan[0] + 1} are as played.")
    if down := [each.player.name for each in outlooks if each.hero_down]:
        lines.append(f"I counted heroes under upgrade for {short_listing(down, 8)}.")

    lines += filter(None, [note, "The days that each plays:"])

    rows = (
        "".join(str(day + 1) if day in each.days else "·" for day in days)
        + f" TH{each.player.town_hall:<2} {each.player.name}"
        for each in outlooks
        if each.days
    )
    fields = [_changes(season, lineups, day) for day in to_plan[:1] if day or season.wars[day]]
    if rested := [each.player.name for each in outlooks if not each.days]:
        fields.append(Field("Not playing", ", ".join(rested)))
    fields.append(_bonuses(lineups.outlooks, final=not to_plan))
    return Reply(
        f"League line-ups, {len(lineups.days[-1])} a side",
        "\n".join(lines),
        fields,
        code="\n".join(rows),
        footer=_ESTIMATES if to_plan else "",
        data={
            "days": [list(tags) for tags in lineups.days],
            "expected_stars": round(lineups.expected_stars, 1),
            "full_medals": {o.player.tag: round(o.full_medals_chance, 3) for o in outlooks},
            "bonuses": [each.player.tag for each in lineups.outlooks if each.days],
        },
    )


def _days(outlook: Outlook) -> str:
    if not outlook.days:
        return "not playing"
    numbers = listing(str(day + 1) for day in outlook.days)
    return f"day {numbers}" if len(outlook.days) == 1 else f"days {numbers}"


def _changes(season: Season, lineups: Lineups, day: int) -> Field:
    """What the leader has to do in the game, where a line-up starts as the last one."""
    war, planned = season.wars[day], lineups.days[day]
    now = [each.tag for each in war.ours.warriors] if war else lineups.days[day - 1]
    names = {each.tag: each.name for each in season.roster}
    ins = ", ".join(names[tag] for tag in planned if tag not in now)
    outs = ", ".join(names[tag] for tag in now if tag not in planned)
    return Field(f"Changes for day {day + 1}", f"In: {ins}\nOut: {outs}" if ins else "None")


def _bonuses(ranked: Sequence[Outlook], *, final: bool) -> Field:
    rows = []
    for place, each in enumerate([o for o in ranked if o.days][:_BONUSES_SHOWN], 1):
        facts = [f"{each.stars}★"] if each.stars or final else []
        if not final:
            facts.append(f"on course for {each.expected_stars:.0f}★")
        if each.missed:
            facts.append(f"missed {each.missed}")
        rows.append(f"{place}. {each.player.name}: {', '.join(facts)}")
    return Field("First for bonuses", "\n".join(rows))
