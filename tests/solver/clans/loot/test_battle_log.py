import json

import pytest

from solver.clans.loot.battle_log import Battle, read_battle_log
from solver.clans.loot.naming import army_name, with_styles
from solver.clans.village.resources import Loot
from solver.common.durations import DAY
from solver.common.errors import Refusal
from tests.support.battles import GOBLINS, battle

NOW = 1_790_000_000


def read(*items):
    return read_battle_log({"items": list(items)})


def test_a_battle_keeps_its_time_loot_and_army_and_drops_event_currencies():
    log = read(battle(NOW, 1, 2, 3, bonus=4, battleType="legend"))
    assert log.battles == (Battle(NOW, True, True, 2, 60, Loot(1, 2, 3), GOBLINS, Loot(4)),)


def test_battles_come_oldest_first_and_once_each():
    log = read(battle(NOW), battle(NOW - 9), battle(NOW), battle(NOW, attack=False))
    assert [(each.at, each.is_attack) for each in log.battles] == [
        (NOW - 9, True),
        (NOW, False),
        (NOW, True),
    ]


@pytest.mark.parametrize(
    "fault",
    [
        {"battleTimestamp": None},
        {"battleTimestamp": "00010101T000000.000Z"},
        {"battleTimestamp": "20261112T210932"},
        {"stars": 4},
        {"lootedResources": [{"name": "Gold", "amount": 10**30}]},
    ],
)
def test_an_unreadable_entry_holds_up_no_other(fault):
    log = read(battle(NOW - 9) | fault, "nonsense", battle(NOW))
    assert (len(log.battles), log.unreadable) == (1, 2)


@pytest.mark.parametrize("code", [None, "", "u10x", "?"])
def test_a_battle_with_no_readable_army_is_still_a_battle(code):
    (named,) = with_styles(read(battle(NOW, 5, army=code)).battles, 12)
    assert (named.taken.gold, named.style) == (5, None)


def test_a_reply_that_is_no_log_is_refused():
    with pytest.raises(Refusal, match="can't read"):
        read_battle_log({"tag": "#2PP"})


def test_the_longer_since_an_attack_the_longer_the_wait():
    waits = [read(battle(NOW - idle)).wait(NOW) for idle in (60, DAY, 7 * DAY, 30 * DAY)]
    assert waits == [20 * 60, 30 * 60, 60 * 60, 120 * 60]
    assert read(battle(NOW, attack=False)).wait(NOW) == read().wait(NOW) == waits[-1]


@pytest.mark.parametrize(
    ("code", "name"),
    [(GOBLINS, "Sneaky Goblins"), ("u100x4", "Wall Breaker army"), ("s3x0", None)],
)
def test_an_army_is_named_by_its_style_or_else_its_main_troop(code, name):
    assert army_name(code, 13) == name


def test_the_real_log_is_read_whole(shared):
    reply = json.loads((shared / "clans/samples/api_battlelog_2026-11.json").read_text())
    battles = with_styles(read_battle_log(reply).battles, 18)
    assert [each.is_attack for each in battles] == [each["attack"] for each in reply["items"]]
    assert (battles[0].at, battles[0].taken) == (1_794_517_772, Loot(1_979_884, 1_979_863, 18_078))
    assert all(each.style for each in battles)
    assert len({each.style for each in battles if each.is_attack}) == 1
