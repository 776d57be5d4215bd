from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.clans.gamedata.upgradables import unit
from solver.clans.village.state import maxed
from solver.clans.village.tags import parse_tag
from solver.clans.village.typed_levels import Edit, parse_boosted, parse_levels
from solver.common.errors import Refusal
from tests.support.villages import named, village_with


def levels(typed, town_hall=9):
    return {each.name: level for each, level in parse_levels(typed, town_hall).items()}


def test_levels_as_people_type_them():
    assert levels("archer 6, Giants lvl5; pekka max, no golem") == {
        "Archer": 6,
        "Giant": 5,
        "P.E.K.K.A": named("pekka").max_level(9),
        "Golem": 0,
    }


@pytest.mark.parametrize(
    "typed",
    [
        "ARCHERS: 4\r\n\r\nWall Breakers: 3\n",
        "archer=4,wb=3",
        "archer4 wallbreaker3",
        "archer lv.4 and wall-breaker level 3.",
        "lvl 4 archers, level 3 wall breakers",
        "archer L4; wb l3",
        "4 archer,3 wb",
        "- archer - 4\n- wb (3)",
        "archer-4, wb-3",
        "archers are level 4 / wb at lvl 3",
    ],
)
def test_other_spellings_mean_the_same(typed):
    assert levels(typed) == {"Archer": 4, "Wall Breaker": 3}


def test_all_max_yields_to_what_is_named():
    edited = Edit(town_hall=10, levels="archer 2, all max").apply(maxed(7))
    assert edited.levels == village_with(10, archer=2).levels


def test_a_name_that_ends_in_l_keeps_it():
    assert levels("heal 3, rage spell 2, king 10") == {
        "Healing Spell": 3,
        "Rage Spell": 2,
        "Barbarian King": 10,
    }


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("archer 9", "1 to 6 at TH9"),
        ("archer -1", "1 to 6"),
        ("archer 2.5", "1 to 6"),
        ("yeti 1", "unlocks at TH12"),
        ("archr 2", "Did you mean Archer"),
        ("archer", "a name and a level"),
        ("archer 2, archers 3", "twice"),
        ("super archer 3", "level of your Archer"),
        (" , ", "no levels"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        levels(typed)


def test_a_higher_town_hall_changes_nothing_else_and_a_lower_one_locks_troops():
    village = village_with(9, archer=2)
    assert Edit(town_hall=10).apply(village).levels == village.levels
    lowered = Edit(town_hall=6).apply(village)
    assert [lowered.level(named(n)) for n in ("archer", "giant", "dragon")] == [2, 3, 0]
    assert lowered.space == 150


def test_boosts_are_limited_as_in_the_game():
    village = village_with(12, wizard=5)
    both = {named("sneaky goblin").id, named("super wall breaker").id}
    assert parse_boosted("Goblins and SWB", village) == both
    assert parse_boosted("None", village) == set()
    for typed, cause in [
        ("barb, archer, giant", "2 kinds"),
        ("wizard", "level 9"),
        ("healer", "no super"),
    ]:
        with pytest.raises(Refusal, match=cause):
            parse_boosted(typed, village)


def test_tags_are_mended_or_refused():
    assert parse_tag(" 2ppo jyrq") == "#2PP0JYRQ"
    with pytest.raises(Refusal, match="not a player tag"):
        parse_tag("../clans")


@given(
    st.dictionaries(
        st.sampled_from(maxed(18).levels).map(lambda pair: unit(pair[0])),
        st.integers(0, 3),
        min_size=1,
    )
)
def test_written_levels_are_read_back(wanted):
    assert parse_levels(", ".join(f"{u.name} {n}" for u, n in wanted.items()), 18) == wanted


@given(
    st.lists(st.sampled_from([*",;-. 09l²٣", "giant", "no ", "max", "lvl"]) | st.text(max_size=2))
)
def test_any_text_is_read_or_refused(pieces):
    typed = "".join(pieces)
    with suppress(Refusal):
        assert all(0 <= n <= each.max_level(9) for each, n in parse_levels(typed, 9).items())
    with suppress(Refusal):
        assert len(parse_boosted(typed, maxed(13))) <= 2
    with suppress(Refusal):
        assert parse_tag(typed)[1:].isalnum()
