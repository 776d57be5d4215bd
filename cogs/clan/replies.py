"""What /clan says."""

from collections import Counter
from collections.abc import Mapping, Sequence

from cogs.runtime.reply import Field, Reply
from db.clan import Member
from solver.clans.gamedata.upgradables import Unit
from solver.clans.loot.history import Tally
from solver.clans.roster.donations import arriving_level, fits, level_cap
from solver.clans.village.resources import DARK_WORTH
from solver.clans.village.state import Village
from solver.common.text import counted

_SHOWN = 15
_HOW_TO_JOIN = "Only those who type `/clan join` appear."


def joined(member: Member) -> Reply:
    lines = [
        "This server now sees your name, this village's name and Town Hall, its troop levels, "
        "and the loot that you log each week. To stop: `/clan leave`"
    ]
    if not member.saved:
        lines.append("You have no village yet. The first that you save will be the one shown.")
    return Reply(f"Joined with {member.saved.name}" if member.saved else "Joined", "\n".join(lines))


def roster(members: Sequence[Member]) -> Reply:
    halls: dict[int, list[str]] = {}
    for member, name in zip(members, _names(members), strict=True):
        halls.setdefault(member.saved.village.town_hall if member.saved else 0, []).append(name)
    fields = [
        Field(f"TH{hall} ({len(names)})" if hall else "No village yet", ", ".join(names))
        for hall, names in sorted(halls.items(), reverse=True)
    ]
    return Reply(
        f"Roster: {counted(len({each.user_id for each in members}), 'member')}",
        _HOW_TO_JOIN,
        fields,
    )


def donors(
    members: Sequence[Member], wanted: Unit, receiver: Village | None, clan_level: int
) -> Reply:
    cap = level_cap(wanted, receiver)
    able = [
        (level, name, wanted.is_super and wanted.id not in member.saved.village.boosted)
        for member, name in zip(members, _names(members), strict=True)
        if member.saved and (level := member.saved.village.level(wanted))
    ]
    able.sort(key=lambda donor: (-arriving_level(donor[0], cap, clan_level), donor[2], -donor[0]))
    rows = []
    for level, name, unboosted in able[:_SHOWN]:
        arrives = arriving_level(level, cap, clan_level)
        notes = [f"has {level}"] * (level != arrives) + ["needs a boost"] * unboosted
        rows.append(f"{name}: level {arrives}" + (f" ({', '.join(notes)})" if notes else ""))
    rows += [f"And {len(able) - _SHOWN} more."] * (len(able) > _SHOWN)

    if not receiver:
        castle = "I don't know your castle, so no cap is applied. Tell me with `/troops import`"
    elif not fits(wanted, receiver):
        castle = f"Your castle has no room for the {wanted.name} yet."
    else:
        castle = f"Your level {receiver.castle_level} castle takes it up to level {cap}."
    nobody = f"Nobody who has joined has it. {_HOW_TO_JOIN}"
    return Reply(
        f"Donors of {wanted.name}",
        castle,
        [Field("As it would arrive", "\n".join(rows) or nobody)],
        footer="" if clan_level >= 5 else "A clan of level 5 or 10 adds levels: give clan_level.",
    )


def board(members: Sequence[Member], tallies: Mapping[int, Tally]) -> Reply:
    names = {member.user_id: member.name for member in members}
    ranked = sorted(
        ((names[user_id], tally) for user_id, tally in tallies.items() if user_id in names),
        key=lambda pair: (-pair[1].loot.worth, pair[0]),
    )
    rows = [
        f"{place}. {name}: {tally.loot} ({counted(tally.raids, 'raid')})"
        for place, (name, tally) in enumerate(ranked[:_SHOWN], 1)
    ]
    rows += [f"And {len(ranked) - _SHOWN} more."] * (len(ranked) > _SHOWN)
    empty = f"No member has logged a raid this week with `/loot add`. {_HOW_TO_JOIN}"
    return Reply(
        "This week's loot",
        "\n".join(rows) or empty,
        footer=f"Self-reported, since Monday 00:00 UTC. Dark elixir counts {DARK_WORTH} times.",
    )


def _names(members: Sequence[Member]) -> list[str]:
    """A member with several villages is shown with the name of each."""
    villages = Counter(member.user_id for member in members)
    return [
        f"{m.name} ({m.saved.name})" if m.saved and villages[m.user_id] > 1 else m.name
        for m in members
    ]
