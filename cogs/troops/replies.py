"""What /troops says."""

from collections.abc import Sequence

from cogs.runtime.reply import Action, Button, Field, Picture, Reply
from db.villages import Change, SavedVillage
from solver.clans.gamedata.upgradables import Kind, unit
from solver.clans.village.card import SECTIONS, level_rows
from solver.clans.village.state import Village, maxed
from solver.common.text import listing


def imported(change: Change, notes: Sequence[str]) -> Reply:
    return _saved(change, [_capacities(change.after.village), *notes])


def linked(change: Change, notes: Sequence[str]) -> Reply:
    village = change.after.village
    what = f"assumed the most for TH{village.town_hall}" if village.space_assumed else "kept yours"
    note = (
        f"The API has no camp sizes, so I {what}. "
        f"To change that: `/troops set space:{village.space}`"
    )
    return imported(change, [note, *notes])


def edited(change: Change) -> Reply:
    after = change.after.village
    before = change.before.village if change.before else maxed(after.town_hall)
    lines = []
    if not change.before:
        lines.append(f"A new village starts maxed for TH{after.town_hall}.")
    if after.town_hall != before.town_hall:
        lines.append(f"Town Hall: {before.town_hall} → {after.town_hall}")
    if after.space != before.space:
        lines.append(f"Camp space: {before.space} → {after.space}")
    if after.spell_space != before.spell_space:
        lines.append(f"Spell space: {before.spell_space} → {after.spell_space}")
    if after.castle_level != before.castle_level:
        lines.append(f"Clan Castle: {before.castle_level} → {after.castle_level}")
    for unit_id in sorted({unit_id for unit_id, _ in set(before.levels) ^ set(after.levels)}):
        each = unit(unit_id)
        was, now = (village.level(each) or "locked" for village in (before, after))
        if each.kind is not Kind.EQUIPMENT:
            lines.append(f"{each.name}: {was} → {now}")
    if after.boosted != before.boosted:
        lines.append(f"Boosted: {listing(_boosted(after)) or 'none'}")
    if after.town_hall > before.town_hall and after.space < maxed(after.town_hall).space:
        most = maxed(after.town_hall).space
        lines.append(f"As your camps and troops grow, tell me: `/troops set space:{most}`")
    return _saved(change, lines or ["Nothing needed changing."])


def card(saved: SavedVillage, picture: bytes) -> Reply:
    village = saved.village
    fields = []
    for kind, title in SECTIONS.items():
        if rows := level_rows(village, kind):
            behind = [
                f"{each.name} {f'{level}/{most}' if level else 'locked'}"
                for each, level, most in rows
                if level < most
            ]
            heading = f"{title}: {len(rows) - len(behind)} of {len(rows)} maxed"
            fields.append(Field(heading, ", ".join(behind) or "Nothing left to upgrade."))
    boosted = [f"Boosted: {listing(_boosted(village))}."] * bool(village.boosted)
    alt = f"Bars of each unit's level against the most for TH{village.town_hall}."
    return Reply(
        _title(saved),
        "\n".join([_capacities(village), *boosted]),
        fields,
        picture=Picture("troops.png", picture, alt),
        data=_data(saved),
    )


def village_list(villages: Sequence[SavedVillage], title: str = "Your villages") -> Reply:
    lines = [_title(each) for each in villages]
    return Reply(
        title,
        "\n".join([f"{lines[0]}: in use", *lines[1:]]) if lines else "You have no villages.",
        data={"villages": [_data(each) for each in villages]},
    )


def _saved(change: Change, lines: Sequence[str]) -> Reply:
    saved, verb = change.after, "Updated" if change.before else "Saved"
    buttons = [
        Button(label, Action(command, {"village": saved.name}))
        for label, command in (("My army", "army"), ("Farming", "farm"), ("Levels", "troops show"))
    ]
    data = {**_data(saved), "notes": list(lines)}
    return Reply(f"{verb} {_title(saved)}", "\n".join(lines), controls=buttons, data=data)


def _title(saved: SavedVillage) -> str:
    tag = f" ({saved.tag})" if saved.tag and saved.tag != saved.name else ""
    return f"{saved.name}{tag}, TH{saved.village.town_hall}"


def _capacities(village: Village) -> str:
    castle = village.castle_room(Kind.TROOP)
    return f"Space: camps {village.space}, spells {village.spell_space}, castle {castle}."


def _boosted(village: Village) -> list[str]:
    return [unit(each).name for each in sorted(village.boosted)]


def _data(saved: SavedVillage) -> dict[str, object]:
    village = saved.village
    return {
        "name": saved.name,
        "tag": saved.tag,
        "town_hall": village.town_hall,
        "space": village.space,
        "spell_space": village.spell_space,
        "castle_space": village.castle_room(Kind.TROOP),
        "levels": {unit(unit_id).name: level for unit_id, level in village.levels},
        "boosted": _boosted(village),
    }
