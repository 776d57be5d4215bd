import json

import pytest

from solver.clans.farming.raids import caps_known_to, estimate_offer, judge, shown_offer
from solver.clans.gamedata.tables import table
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId, buildings
from solver.clans.village.resources import (
    Loot,
    Resource,
    daily_production,
    figure,
    storage_room,
)
from solver.clans.village.state import maxed


def test_storages_give_a_share_up_to_a_cap():
    offer = estimate_offer(9, maxed(9), Loot(1_000_000, 8_000_000, 20_000))
    assert (offer.storages, offer.collectors) == (Loot(140_000, 560_000, 1_000), Loot())


@pytest.mark.parametrize(
    ("attacker", "percent"), [(5, 100), (9, 100), (10, 80), (11, 50), (12, 25), (13, 5), (18, 5)]
)
def test_the_penalty_comes_after_the_cap_and_covers_collectors(attacker, percent):
    offer = estimate_offer(attacker, maxed(9), Loot(gold=8_000_000), abandoned=True)
    assert offer.storages.gold == 5_600 * percent
    # Seven mines of 200,000 give half, and three drills of 1,800 three quarters.
    assert offer.collectors == Loot(700_000, 700_000, 4_050) * (percent / 100)


def test_there_is_no_dark_elixir_below_th7():
    assert estimate_offer(6, maxed(6), Loot(dark=5_000), abandoned=True).total.dark == 0


@pytest.mark.parametrize(
    ("enemy", "held", "abandoned", "expected"),
    [
        (9, Loot(4_000_000, 4_000_000, 100_000), False, ("rich", "loot")),
        (9, Loot(300_000, 300_000, 90_000), False, ("rich", "dark")),
        (9, Loot(300_000, 300_000), True, ("rich", "collectors")),
        (9, Loot(1_200_000, 1_200_000), False, ("fair", "loot")),
        (5, Loot(1_000_000, 1_000_000), False, ("poor", "loot")),
    ],
)
def test_the_verdict_and_the_target_follow_the_loot(enemy, held, abandoned, expected):
    judgement = judge(9, estimate_offer(9, maxed(enemy), held, abandoned))
    assert (judgement.verdict, judgement.target) == expected


def test_shown_loot_is_kept_whole_and_what_passes_the_cap_is_in_the_collectors():
    shown = Loot(600_000, 100_000, 9_999_999)
    offer = shown_offer(10, maxed(9), shown)
    assert offer.total == shown
    assert offer.collectors == Loot(600_000 - 448_000, 0, 3_240)
    assert shown_offer(10, maxed(9), shown, abandoned=True).storages.gold == 600_000 - 560_000


def test_full_drills_are_no_reason_for_a_dark_army():
    assert (
        judge(18, shown_offer(18, maxed(18), Loot(2_200_000, 2_200_000, 19_000))).target == "loot"
    )


def test_a_maxed_th9_holds_and_makes_what_its_buildings_add_up_to():
    assert storage_room(maxed(9)) == Loot(8_000_000, 8_000_000, 190_000)
    assert daily_production(maxed(9)) == Loot(7 * 24 * 4_200, 7 * 24 * 4_200, 3 * 1_800)


def test_the_tables_reach_the_game_datas_top_levels():
    for section, storage, collector in (
        ("common", BuildingId.GOLD_STORAGE, BuildingId.GOLD_MINE),
        ("dark", BuildingId.DARK_STORAGE, BuildingId.DARK_DRILL),
    ):
        lengths = {name: len(each) for name, each in table("loot")[section].items()}
        assert lengths["storage"] == buildings()[storage].max_level()
        assert lengths["collector"] == lengths["collector_hourly"]
        assert lengths["collector"] == buildings()[collector].max_level()
        assert lengths["town_hall"] == MAX_TOWN_HALL >= lengths["storage_cap"] == caps_known_to()


def test_the_shares_and_caps_are_the_published_ones(shared):
    for row in json.loads((shared / "clans/town-halls.json").read_text()):
        ours = [
            figure(resource, what, row["th"])
            for resource in (Resource.GOLD, Resource.DARK)
            for what in ("storage_percent", "storage_cap")
        ]
        assert ours == [row[key] for key in ("loot_pct", "loot_cap", "de_pct", "de_cap")]
