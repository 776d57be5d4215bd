"""A deck's costs and archetype."""

from pytest import approx

from solver.royale.data.cards import all_cards
from solver.royale.data.decks import archetype, average_cost, cheapest_cycle, listed_decks
from solver.royale.reading.card_lists import parse_deck


def test_deck_costs_count_mirror_as_a_copy():
    deck = parse_deck("mirror, skeletons, log, knight, hog, giant, rocket, pekka")
    assert average_cost(deck) == approx((28 + 28 / 7 + 1) / 8)
    assert [cost for _, cost in cheapest_cycle(deck)] == [1, 2, 2, 3]


def test_the_heaviest_win_condition_names_the_deck():
    assert archetype(["miner", "balloon", "lava-hound"]) == "Lava Hound"
    assert archetype(["knight"]) == "Other"


def test_every_listed_deck_is_eight_known_cards():
    assert all(len(deck) == 8 and deck <= all_cards().keys() for deck in listed_decks())
