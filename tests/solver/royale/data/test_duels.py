"""The measured duels are complete, and agree with the cards' own figures."""

import json

import pytest

from solver.royale.data.cards import all_cards, find_card
from solver.royale.data.duels import seconds_to_tower, share_stopped
from solver.royale.data.targets import can_attack

TILES_TO_THE_TOWER = 9  # From the bridge to its edge.


def test_every_troop_has_been_measured():
    assert all(seconds_to_tower(card) for card in all_cards().values() if can_attack(card))
    assert seconds_to_tower(find_card("cannon")) is None


@pytest.mark.parametrize(
    ("spell", "cleared", "untouched"), [("log", "skarmy", "minions"), ("arrows", "horde", "golem")]
)
def test_a_spell_stops_what_it_is_known_to(spell, cleared, untouched):
    spell, cleared, untouched = map(find_card, (spell, cleared, untouched))
    assert share_stopped(spell, cleared) >= 0.9 and share_stopped(spell, untouched) <= 0.2


def test_walking_times_agree_with_the_reference_speeds(shared):
    reference = json.loads((shared / "royale/cards.json").read_text(encoding="utf-8"))["cards"]
    walkers = [
        c for c in reference if c["key"] in ("golem", "giant", "knight", "hog-rider", "pekka")
    ]
    assert len(walkers) == 5
    for card in walkers:
        walk = (TILES_TO_THE_TOWER - card["range"]) / (card["speed"] / 50)
        assert walk < seconds_to_tower(all_cards()[card["key"]]) < walk + 5
