from solver.clans.gamedata.upgradables import MAX_TOWN_HALL
from solver.clans.village.card import draw_card, furthest_behind, sections
from solver.clans.village.state import maxed
from solver.common import pictures
from tests.support.pictures import area, writing
from tests.support.villages import export_of, exported, named, village_with


def written(village, only=None):
    with writing() as texts:
        draw_card(village, only)
    return texts


def test_units_that_unlock_together_keep_one_order():
    names = [bar.unit.name for bar in sections(maxed(9))["spells"]]
    assert names[2:5] == ["Rage Spell", "Jump Spell", "Freeze Spell"]


def test_each_name_is_followed_by_its_level_with_squads_pets_and_items():
    texts = written(exported(export_of(16, archer=3, golem=0, unicorn=2, fireball=5)))
    assert {"Troops", "Squads", "Spells", "Heroes", "Pets", "Equipment"} <= set(texts)
    figures = [
        texts[texts.index(n) + 1] for n in ("Archer", "Golem", "Unicorn", "Fireball", "Barch")
    ]
    most = [named(name).max_level(16) for name in ("archer", "unicorn")]
    assert figures == [f"3/{most[0]}", "–", f"2/{most[1]}", "5/27", "max"]


def test_a_bar_is_as_long_as_the_level_and_blue_only_when_maxed():
    short, long = (draw_card(village_with(9, archer=level)) for level in (2, 4))
    assert abs(area(long, pictures.ORANGE) / area(short, pictures.ORANGE) - 2) < 0.05
    top = draw_card(maxed(9))
    assert area(top, pictures.ORANGE) == 0
    assert area(top, pictures.SKY) > area(long, pictures.SKY) > 0


def test_assumed_items_are_called_so_and_only_those_of_reachable_heroes_are_shown():
    texts = written(maxed(9), "equipment")
    assert texts[0] == "Equipment (assumed)"
    assert "Giant Gauntlet" in texts and "Fireball" not in texts and "Archer" not in texts


def test_what_is_newer_than_the_data_is_drawn_or_left_out():
    village = maxed(MAX_TOWN_HALL).with_levels({named("dragon").id: 99, 4_000_999: 1})
    texts = written(village, "troops")
    assert texts[texts.index("Dragon") + 1] == "99/?"
    assert not [text for text in texts if "Unknown" in text]


def test_low_levels_come_before_what_is_locked_and_items_last():
    village = village_with(12, fireball=1, yeti=0, archer=5, dragon=1)
    names = [bar.unit.name for bar in furthest_behind(village)]
    assert names == ["Dragon", "Archer", "Yeti", "Fireball"]
