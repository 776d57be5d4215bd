"""What /zap says."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cogs.runtime.reply import Field, Reply
from cogs.shared.village_choice import Chosen
from solver.clans.army.spells.damage import EARTHQUAKE, LIGHTNING, Hit, Target
from solver.clans.army.spells.mixes import Mix, Volley
from solver.clans.army.spells.zap import Zap
from solver.clans.gamedata.upgradables import Kind, Unit, unit
from solver.common.text import listing

_MOST_WITH_ITEMS = 3


def zap_reply(zap: Zap, chosen: Chosen) -> Reply:
    room = chosen.village.spell_space
    plain = [mix for mix in zap.mixes if not mix.items]
    with_items = _worth_showing([mix for mix in zap.mixes if mix.items])
    lines = []
    if plain:
        title = f"{_spells(plain[0])}: {_space(plain[0], room)}"
        lines += _steps(plain[0])
        if others := [_spells(mix) for mix in plain[1:]]:
            lines.append(f"In the same space: {'; '.join(others)}.")
    else:
        title = "Only with equipment" if zap.mixes else "Nothing that you have destroys that"
        lines += _obstacles(zap)
    fields = [
        Field(
            f"With {listing(item.source.name for item in mix.items)}: {_space(mix, room)}",
            "\n".join(_steps(mix)),
        )
        for mix in with_items
    ]
    notes = [*_notes(zap, [*plain[:1], *with_items]), *chosen.caveats]
    if with_items and chosen.item_caveat:
        notes.append(chosen.item_caveat)
    if notes:
        fields.append(Field("Good to know", "\n".join(notes)))
    own = (zap.arsenal.lightning, zap.arsenal.earthquake)
    return Reply(
        title,
        "\n".join(lines),
        fields,
        footer=" · ".join([chosen.label, *(_levelled(hit) for hit in own if hit)]),
        falls_short=not zap.mixes,
        data={
            "targets": [[_target_data(target) for target in cluster] for cluster in zap.clusters],
            "combos": [_mix_data(mix, room) for mix in zap.mixes],
            "notes": notes if plain else [*lines, *notes],
        },
    )


def _worth_showing(mixes: list[Mix]) -> list[Mix]:
    """Few will bring every item: the best with one, with two and so on, while more save space."""
    best: list[Mix] = []
    for mix in sorted(mixes, key=lambda mix: len(mix.items)):
        if not best or mix.space < best[-1].space:
            best.append(mix)
    ties = [
        m for m in mixes if any((m.space, len(m.items)) == (b.space, len(b.items)) for b in best)
    ]
    shown = list(dict.fromkeys([*best[-1:], *best, *ties]))[:_MOST_WITH_ITEMS]
    return sorted(shown, key=lambda mix: len(mix.items))


def _space(mix: Mix, room: int) -> str:
    return f"{mix.space} space" + (f", but you have {room}" if mix.space > room else "")


def _spells(mix: Mix) -> str:
    return _hits(mix.lightning, mix.earthquake, mix.donated)


def _steps(mix: Mix) -> list[str]:
    """A line for each building, with those that are alike said once."""
    alike = Counter(tuple(_volley_lines(volley)) for volley in mix.volleys)
    return [
        f"{count} × {line}" if count > 1 else line
        for lines, count in alike.items()
        for line in lines
    ]


def _volley_lines(volley: Volley) -> Iterator[str]:
    is_shared = len(volley.strikes) > 1
    if is_shared and (volley.earthquake or volley.extras):
        names = " + ".join(strike.target.building.name for strike in volley.strikes)
        yield f"Across {names}: {_hits(0, volley.earthquake, volley.extras)}"
    for strike in volley.strikes:
        if is_shared:
            hits = _hits(strike.lightning, 0, strike.extras) or "nothing more"
        else:
            hits = _hits(strike.lightning, volley.earthquake, (*volley.extras, *strike.extras))
        each = f"{strike.target}: {hits}"
        yield each if strike.target.is_wall else f"{each} ({strike.spare:,} HP to spare)"


def _hits(lightning: int, earthquake: int, extras: Iterable[Hit]) -> str:
    own = [f"{count} {_name(spell)}" for spell, count in _own(lightning, earthquake).items()]
    others = [
        f"{count} donated {_levelled(hit)}" if hit.source.kind is Kind.SPELL else _levelled(hit)
        for hit, count in Counter(extras).items()
    ]
    return " + ".join([*own, *others])


def _own(lightning: int, earthquake: int) -> dict[Unit, int]:
    counts = {unit(LIGHTNING): lightning, unit(EARTHQUAKE): earthquake}
    return {spell: count for spell, count in counts.items() if count}


def _name(of: Unit) -> str:
    return of.name.removesuffix(" Spell")


def _levelled(hit: Hit) -> str:
    return f"{_name(hit.source)} {hit.level}"


def _obstacles(zap: Zap) -> Iterator[str]:
    """Why spells alone cannot do it."""
    spells = unit(LIGHTNING), unit(EARTHQUAKE)
    for target in dict.fromkeys(target for cluster in zap.clusters for target in cluster):
        name = f"{target} ({target.hitpoints:,} HP)"
        immune = [_name(each) for each in spells if each.against.get(target.building.id) == 0]
        if immune:
            yield f"{name} is immune to {listing(immune)}."
        elif target.is_wall and not zap.arsenal.earthquake:
            yield f"{name} takes four quakes, and you have not unlocked Earthquake."
        elif not target.is_wall and not zap.arsenal.lightning:
            yield f"{name} needs Lightning, which you have not unlocked."


def _notes(zap: Zap, shown: list[Mix]) -> Iterator[str]:
    if zap.assumed_town_hall:
        yield f"Buildings with no level are at TH{zap.assumed_town_hall}'s top level."
    if zap.donated:
        capped = ", the most that your castle takes" if zap.is_capped else ""
        yield f"In the castle: {_hits(0, 0, zap.donated)}{capped}. These take none of your space."
    if zap.away:
        yield f"Under upgrade, so I left out their items: {listing(h.name for h in zap.away)}."
    close = {
        strike.target.building.name: strike.target.supercharged_by
        for mix in shown
        for strike in mix.strikes
        if strike.spare < strike.target.supercharged_by
    }
    for name, more in close.items():
        yield f"A supercharged {name} has up to {more:,} HP more, and may survive."


def _target_data(target: Target) -> dict[str, object]:
    return {"name": target.building.name, "level": target.level, "hitpoints": target.hitpoints}


def _mix_data(mix: Mix, room: int) -> dict[str, object]:
    return {
        "spells": {each.name: n for each, n in _own(mix.lightning, mix.earthquake).items()},
        "equipment": [item.source.name for item in mix.items],
        "space": mix.space,
        "donated": dict(Counter(hit.source.name for hit in mix.donated)),
        "spare": mix.spare,
        "fits": mix.space <= room,
        "steps": _steps(mix),
    }
