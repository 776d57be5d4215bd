from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, unit
from solver.clans.roster.clanmates import Clanmate
from solver.clans.village.state import maxed


def rushed(levels):
    return Clanmate("#2PP", "Ada", MAX_TOWN_HALL, tuple(levels)).rushed


def test_rushed_counts_researched_levels_and_no_squads():
    last = maxed(MAX_TOWN_HALL - 1).levels
    assert rushed((key, level) for key, level in last if not unit(key).is_squad) == 0
    assert 0 < rushed(maxed(MAX_TOWN_HALL - 2).levels) < rushed(maxed(9).levels) < 1
