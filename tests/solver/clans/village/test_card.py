from solver.clans.gamedata.upgradables import Kind
from solver.clans.village.card import level_rows
from solver.clans.village.state import maxed


def test_units_that_unlock_together_keep_one_order():
    names = [each.name for each, _, _ in level_rows(maxed(9), Kind.SPELL)]
    assert names[2:5] == ["Rage Spell", "Jump Spell", "Freeze Spell"]
