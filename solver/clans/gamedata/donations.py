"""What a Clan Castle can be given."""

from solver.clans.gamedata.tables import capacity
from solver.clans.gamedata.upgradables import Unit


def donation_cap(wanted: Unit, castle_level: int) -> int:
    """The highest level at which a castle takes a unit."""
    laboratory = capacity("castle_laboratory", castle_level)
    levels = wanted.researched_as.levels
    return max((n for n, row in levels.items() if row.laboratory <= laboratory), default=1)
