import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId
from solver.clans.village.api_player import read_player
from solver.clans.village.export import compacted, read_export
from solver.clans.village.timers import Timer
from solver.common.errors import Refusal
from tests.support.villages import EXPORTED_AT, TAG, api_player, export_of, exported, named

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["data", "lvl", "cnt", "timer"]), inner)
    ),
    max_leaves=6,
)


def read(export):
    return read_export(json.dumps(export).encode(), now=0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_any_encoding_gives_the_same_village(encoding):
    export = export_of(10, archer=3)
    assert read_export(json.dumps(export).encode(encoding), 0) == read(export)


@pytest.mark.parametrize("layout", ["```json\n{}\n```", "My village:\r\n\r\n{}\r\n", "  {}\n\n"])
def test_what_a_paste_brings_along_is_ignored(layout):
    export = export_of(10)
    assert read_export(layout.format(json.dumps(export, indent=2)).encode(), 0) == read(export)


def test_camps_count_over_rows_and_at_their_present_level():
    export = export_of(9)
    export["buildings"] = [row for row in export["buildings"] if row["data"] != BuildingId.CAMP] + [
        {"data": 1000000, "lvl": 7, "cnt": 2},
        {"data": 1000000, "lvl": 6, "timer": 60},
        {"data": 1000000, "lvl": 0, "timer": 5},
        {"data": 1000097},
    ]
    export["buildings2"] = [{"data": 1000000, "lvl": 7, "cnt": 4}]
    village = exported(export)
    assert village.space == 55 + 55 + 50
    assert Timer(BuildingId.CAMP, 6, EXPORTED_AT + 60) in village.timers


@pytest.mark.parametrize(
    ("section", "stray"), [("units", BuildingId.CAMP), ("units", 5), ("traps", 4_000_001)]
)
def test_a_row_in_the_wrong_list_is_left_out_and_mentioned(section, stray):
    export = export_of(9)
    export[section] = [*export.get(section, ()), {"data": stray, "lvl": 3, "timer": 50}]
    assert read(export).record == read(export_of(9)).record
    assert f"id {stray:d} among the {section}" in read(export).notes[0]


def test_guardians_gear_ups_and_the_weapon_are_kept():
    export = export_of(17) | {"guardians": [{"data": 107_000_001, "lvl": 2}]}
    export["buildings"][0]["weapon"] = 3
    export["buildings"].append({"data": 1_000_008, "lvl": 21, "gear_up": 1})
    village = exported(export)
    assert village.guardians == ((107_000_001, 2),)
    assert (village.weapon_level, village.geared_up) == (3, {1_000_008})


def test_a_compacted_export_reads_the_same():
    export = export_of(12) | {"obstacles": [{"data": 8_000_000}], "boosts": {"lab_boost": 60}}
    export["units"][0]["timer"] = 9000
    text = compacted(json.dumps(export).encode())
    assert "obstacles" not in text and read_export(text.encode(), 0) == read(export)


def test_without_a_list_of_troops_the_barracks_decide():
    export = export_of(7)
    del export["units"], export["spells"]
    imported = read(export)
    assert [exported(export).level(named(n)) for n in ("dragon", "pekka")] == [1, 0]
    assert "no troops" in imported.notes[0]


@pytest.mark.parametrize("level", [-1, 2.5, float("nan"), float("inf"), "six", True, 10**30])
def test_an_impossible_number_is_refused_with_its_place(level):
    export = export_of(9)
    export["units"][2]["lvl"] = level
    with pytest.raises(Refusal, match="row 3 of units"):
        read(export)


@pytest.mark.parametrize(
    "content", [b"[1]", b'{"tag": "#222"}', b'{"a":' * 100_000, b"{'a': 1}"], ids=len
)
def test_other_files_are_refused_with_the_way_to_export(content):
    with pytest.raises(Refusal, match="Data Export"):
        read_export(content, 0)


def test_more_buildings_than_any_village_has_are_refused():
    export = export_of(9)
    export["buildings"] += [{"data": 1000004, "lvl": level, "cnt": 1000} for level in (1, 2)]
    with pytest.raises(Refusal, match="over 2,000"):
        read(export)


@given(
    st.sampled_from(["buildings", "units", "guardians", "helpers", "boosts", "tag", "timestamp"]),
    ANY_JSON,
)
def test_any_damage_is_read_or_refused(section, value):
    with suppress(Refusal):
        assert read({**export_of(5), section: value}).record.town_hall == 5


@given(st.sampled_from(["townHallLevel", "name", "troops", "heroes"]), ANY_JSON)
def test_any_damage_to_an_api_reply_is_read_or_refused(key, value):
    with suppress(Refusal):
        village, _ = read_player({**api_player(5), key: value}, TAG).record.at(0)
        assert 1 <= village.town_hall <= MAX_TOWN_HALL


@given(st.binary())
def test_any_bytes_are_refused(content):
    with pytest.raises(Refusal):
        read_export(content, 0)
