from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.clans.upgrades import builder_jobs
from solver.clans.upgrades.advice import next_after, read_label
from solver.clans.upgrades.builder_jobs import Outlay, checklist, next_for_builder
from solver.clans.upgrades.prices import find_upgrade, upgradables
from solver.clans.village.export import read_export
from solver.clans.village.resources import Loot
from solver.clans.village.state import maxed
from solver.common.errors import Refusal
from tests.support.buildings import built_up, thing, upgrading
from tests.support.villages import village_with


def jobs(village):
    return [(j.count, str(j.next)) for stage in checklist(village).values() for j in stage]


def test_a_maxed_village_has_only_its_town_hall_left():
    assert jobs(built_up(9)) == []
    assert str(next_for_builder(built_up(9))) == "Town Hall 10"


def test_only_what_is_lacking_is_listed_in_the_order_that_pays():
    village = built_up(
        9, wall=[9] * 250, cannon=[11] * 4, castle=[4], lab=[6], camp=[6, 6, 7, 7]
    ).with_levels({thing("king").id: 28})
    assert jobs(village) == [
        (2, "Army Camp 7"),
        (1, "Laboratory 7"),
        (1, "Clan Castle 5"),
        (1, "Barbarian King 29"),
        (1, "Cannon 1"),
        (250, "Wall 10"),
    ]


def test_what_is_under_way_is_paid_for():
    village = upgrading(built_up(9, camp=[5, 6, 7, 7]), "camp", 5)
    step = thing("camp").at(7)
    (camps,) = checklist(village).values()
    assert [job.waiting for job in camps] == [None, "under way"]
    assert Outlay.of(camps) == Outlay(Loot(elixir=2 * step.cost), 2 * step.seconds)
    assert builder_jobs.idle_builders(village) == 4


def test_merged_defences_are_not_asked_for_again():
    village = built_up(17, cannon=[], archer_tower=[21, 21], eagle=[])
    assert jobs(village) == []
    one_short = built_up(17, cannon=[], archer_tower=[21], eagle=[])
    assert jobs(one_short) == [(1, "Archer Tower 1")]


def test_one_builder_is_kept_on_heroes_and_no_more():
    behind = {thing("king").id: 20, thing("queen").id: 20}
    village = built_up(9, mortar=[6, 7, 7, 7]).with_levels(behind)
    assert str(next_for_builder(village)) == "Barbarian King 21"
    assert str(next_for_builder(upgrading(village, "king", 20))) == "Mortar 7"


def test_a_hero_waits_for_the_hero_hall():
    village = built_up(9, hero_hall=[2]).with_levels({thing("king").id: 20})
    assert str(next_for_builder(village)) == "Hero Hall 3"


def test_a_storage_comes_first_when_the_price_does_not_fit():
    village = built_up(9, camp=[6] * 4, elixir_storage=[5] * 4, gold_storage=[5] + [11] * 3)
    assert str(next_for_builder(village)) == "Elixir Storage 6"


def test_saving_up_covers_new_camps_and_new_levels():
    first = [(job.count, job.thing.name, job.level) for job in builder_jobs.first_at_next_hall(6)]
    assert first[:2] == [(1, "Army Camp", 0), (1, "Laboratory", 4)]
    assert builder_jobs.first_at_next_hall(18) == []


def test_a_missing_builder_costs_gems_and_is_no_job():
    village = built_up(9, hut=[1, 1, 1])
    assert (builder_jobs.gems_for_next_builder(village), jobs(village)) == (1000, [])
    assert builder_jobs.gems_for_next_builder(built_up(9)) is None


def test_research_left_adds_up_every_level():
    rows = [thing("dragon").at(level) for level in (3, 4)]
    left = Outlay(Loot(elixir=sum(r.cost for r in rows)), sum(r.seconds for r in rows))
    assert builder_jobs.research_left(village_with(9, dragon=2)) == left


def test_a_real_th17_has_every_defence_that_it_should(shared):
    content = (shared / "clans/samples/export_th17_2025-09.json").read_bytes()
    village = read_export(content, 0).village
    assert [name for _, name in jobs(village) if name.endswith(" 1")] == []
    assert builder_jobs.builders(village) == 6


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Dragons", "Dragon 4"),
        ("drag lvl2", "Dragon 2"),
        ("PEKKA to level 3", "P.E.K.K.A 3"),
        ("th", "Town Hall 10"),
        ("TH12", "Town Hall 12"),
        ("army camps", "Army Camp 6"),
        ("air defence 3", "Air Defense 3"),
        ("xbow", "X-Bow 4"),
    ],
)
def test_an_upgrade_is_found_by_name_at_the_next_unpaid_level(typed, expected):
    village = built_up(9, camp=[5, 7, 7, 7]).with_levels({thing("dragon").id: 2})
    assert str(find_upgrade(typed, upgrading(village, "dragon", 2))) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("dargon", "Did you mean Dragon"), ("dragon 99", "levels 2 to"), ("cannon", "name the level")],
)
def test_an_upgrade_that_has_no_known_price_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        find_upgrade(typed, maxed(9))


@given(st.data(), st.text("0123456789 lv.:", max_size=5) | st.text(max_size=5))
def test_any_name_gives_a_price_or_a_refusal(data, suffix):
    typed = data.draw(st.sampled_from(upgradables())).name + suffix
    assert read_label(typed)[0] in ("lab", "builder", "other")
    with suppress(Refusal):
        assert find_upgrade(typed, built_up(12)).price.worth > 0


def test_after_a_timer_the_same_worker_gets_its_next_job():
    village = built_up(9, camp=[5, 7, 7, 7]).with_levels({thing("queen").id: 20})
    village = upgrading(upgrading(village, "camp", 5, ends_at=10), "queen", 20, ends_at=20)
    assert str(next_after(village, *read_label("Army Camp 6"), now=10)) == "Army Camp 7"
    assert str(next_after(village, *read_label("queen"), now=20)) == "Archer Queen 22"
    typed = village_with(9, dragon=2, king=12)
    assert str(next_after(typed, *read_label("Builder"), now=0)) == "Barbarian King 13"
    assert str(next_after(typed, *read_label("dragon"), now=0)) == "Dragon 4"
    assert next_after(village, *read_label("clan games"), now=20) is None
