"""What goes with the troops: spells, a siege machine and a castle request."""

from collections import Counter
from collections.abc import Collection, Iterable

from solver.clans.army.heroes.loadout import best_loadout
from solver.clans.army.links import Army, Counts
from solver.clans.army.solving.problem import Solution
from solver.clans.army.styles.definition import Style, Wishes, at, wish
from solver.clans.gamedata.upgradables import Kind
from solver.clans.village.state import Village

# For whatever room a style's own wishes leave. Each list ends with a unit that fills any gap.
_SPARE_SPELLS = ("1 Rage", "2 Freeze", "2 Healing", "1 Poison", "1 Rage", "Lightning")
_SPARE_CASTLE_TROOPS = ("Wizard", "Archer")
_SPARE_CASTLE_SPELLS = ("1 Poison", "Freeze")


def troop_counts(solution: Solution) -> Counts | None:
    """The troops by the game's ids, or None if the game lacks one of them."""
    counts = tuple((t.unit_id, n) for t, n in solution.troops if t.unit_id is not None)
    return counts if len(counts) == len(solution.troops) else None


def equip(
    solution: Solution,
    style: Style | None,
    village: Village,
    *,
    heroes: bool = False,
    forced: Collection[int] = (),
    enemy: int | None = None,
) -> Army:
    """The whole army for a link. With no style there is no siege machine and no castle request.

    `forced` are the ids of heroes, items and pets that must be taken. `enemy` is the Town Hall
    whose defences Lightning is counted against, if not the village's own.
    """
    troops = troop_counts(solution) or ()
    loadout = best_loadout(style, village, forced).heroes if heroes else ()
    if not style:
        spells = pack(_SPARE_SPELLS, Kind.SPELL, village.spell_space, village)
        return Army(troops + spells, (), loadout)

    def wanted(wishes: Wishes) -> tuple[str, ...]:
        return at(wishes, village.town_hall) or ()

    spells = pack(wanted(style.spells) + _SPARE_SPELLS, Kind.SPELL, village.spell_space, village)
    siege = pack(wanted(style.siege), Kind.SIEGE, 1, village)
    # Clanmates can give what this village has not unlocked.
    castle = (
        pack(
            wanted(style.castle) + _SPARE_CASTLE_TROOPS, Kind.TROOP, village.castle_room(Kind.TROOP)
        )
        + pack(wanted(style.siege), Kind.SIEGE, min(village.castle_room(Kind.SIEGE), 1))
        + pack(
            wanted(style.castle_spells) + _SPARE_CASTLE_SPELLS,
            Kind.SPELL,
            village.castle_room(Kind.SPELL),
        )
    )
    return Army(troops + siege + spells, castle, loadout)


def pack(wishes: Iterable[str], kind: Kind, room: int, owner: Village | None = None) -> Counts:
    """Grant wishes in order while there is room, passing over what `owner` has not unlocked."""
    packed = Counter[int]()
    for text in wishes:
        wanted, count = wish(text, kind)
        if not owner or owner.level(wanted):
            count = min(count, room // wanted.housing)
            packed[wanted.id] += count
            room -= count * wanted.housing
    return tuple((+packed).items())
