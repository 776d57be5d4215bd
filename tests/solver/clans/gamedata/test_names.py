import pytest

from solver.clans.gamedata.building_names import building_names
from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import buildings, units
from solver.common.errors import Refusal


def test_no_nickname_takes_anothers_own_name():
    for each in units().values():
        assert each.seasonal or unit_names().find(each.name) == each
    for each in buildings().values():
        assert not each.levels or building_names().find(each.name) == each


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("loon squads", "Balloon Squad"),
        ("Dragon Squad", "Dragons Squad"),
        ("pekka titan squad", "P.E.K.K.A Titan Squad"),
        ("heroic", "Heroic Spell"),
        ("gauntlet", "Giant Gauntlet"),
        ("EQ boots", "Earthquake Boots"),
        ("fox", "Spirit Fox"),
        ("lassi", "L.A.S.S.I"),
    ],
)
def test_units_are_found_as_players_type_them(typed, name):
    assert unit_names().find(typed).name == name


def test_a_nickname_of_two_things_gets_a_question():
    with pytest.raises(Refusal, match=r"Which .*Earthquake Boots or Electro Boots"):
        unit_names().find("boots")
