import pytest

from solver.clans.loot.matching import SyncedRaid, TypedRaid, pair_up
from solver.clans.village.resources import Loot
from solver.common.durations import DAY

TAKEN, BONUS = Loot(452_311, 1_287_004, 3_456), Loot(100_000, 100_000, 500)


def synced(raid_id, at, loot):
    return SyncedRaid(raid_id, at, loot, loot + BONUS)


@pytest.mark.parametrize(
    ("typed", "later", "is_same"),
    [
        (TAKEN, 60, True),
        (TAKEN + BONUS, 60, True),
        (Loot(450_000, 1_300_000, 3_000), DAY - 60, True),
        (Loot(452_000, 1_200_000), 3600, True),
        (Loot(452_311), DAY - 60, True),
        (Loot(450_000), 600, True),
        (TAKEN, -60, True),
        (Loot(450_000), 3600, False),
        (TAKEN, DAY + 60, False),
        (TAKEN, -3600, False),
        (Loot(452_312, 1_287_004), 60, False),
        (Loot(450_000, 900_000), 60, False),
        (Loot(1_287_004, 452_311), 60, False),
        (Loot(), 60, False),
    ],
)
def test_a_typed_raid_is_the_battle_that_it_rounds_and_follows(typed, later, is_same):
    assert bool(pair_up([TypedRaid(1, later, typed)], [synced(9, 0, TAKEN)])) == is_same


def test_equal_raids_are_paired_one_to_one_by_time():
    battles = [synced(n, 1000 * n, TAKEN) for n in (1, 2, 3)]
    assert pair_up([TypedRaid(7, 1060, TAKEN), TypedRaid(8, 3060, TAKEN)], battles) == {1: 7, 3: 8}
    assert len(pair_up([TypedRaid(n, 4000, TAKEN) for n in range(5)], battles)) == 3


def test_a_rough_figure_gives_way_to_one_that_fits_nothing_else():
    battles = [synced(1, 0, Loot(458_200)), synced(2, 100, Loot(451_300))]
    typed = [TypedRaid(7, 200, Loot(450_000)), TypedRaid(8, 300, Loot(451_300))]
    assert pair_up(typed, battles) == {1: 7, 2: 8}
