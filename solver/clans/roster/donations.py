"""The level at which a clanmate's troop, spell or siege machine arrives."""

from solver.clans.gamedata.tables import capacity
from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import Kind, Unit
from solver.clans.village.state import Village
from solver.common.errors import Refusal

# The clan levels whose perk adds a level to every donation.
_PERK_LEVELS = (5, 10)


def find_donation(typed: str) -> Unit:
    wanted = unit_names().find(typed)
    if wanted.kind not in (Kind.TROOP, Kind.SPELL, Kind.SIEGE):
        raise Refusal(f"{wanted.name} cannot be donated. Name a troop, spell or siege machine.")
    return wanted


def level_cap(wanted: Unit, receiver: Village | None) -> int:
    """The highest level that a castle takes. With no castle to go by, the highest there is."""
    researched = wanted.researched_as
    if not receiver or not receiver.castle_level:
        return researched.max_level()
    laboratory = capacity("castle_laboratory", receiver.castle_level)
    return max(
        (n for n, row in researched.levels.items() if row.laboratory <= laboratory), default=1
    )


def arriving_level(level: int, cap: int, clan_level: int) -> int:
    return min(level + sum(clan_level >= each for each in _PERK_LEVELS), cap)


def fits(wanted: Unit, receiver: Village) -> bool:
    return wanted.housing <= receiver.castle_room(wanted.kind)
