"""Decks and hands as people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.common.errors import Refusal
from solver.royale.data.cards import all_cards
from solver.royale.data.decks import deck_link
from solver.royale.reading.card_lists import EXAMPLE_DECK, parse_cards, parse_deck

cards = st.sampled_from(list(all_cards().values()))

KEYS = "hog-rider,musketeer,cannon,ice-golem,ice-spirit,skeletons,fireball,the-log"
IDS = "26000021;26000014;27000000;26000038;26000030;26000010;28000000;28000011"


@pytest.mark.parametrize(
    "text",
    [
        f"https://link.clashroyale.com/deck/en?deck={IDS}",
        f"try https://link.clashroyale.com/en/?clashroyale://copyDeck?deck={IDS}&slots=0;0&tt=159000000!",
        f"https://link.clashroyale.com/deck/en?deck={IDS.replace(';', '%3B')}.",
        f"<https://link.clashroyale.com/deck/en?deck={IDS.replace(';', ',')}>",
        f"https://royaleapi.com/decks/stats/{KEYS}?lang=en",
        f"see <https://royaleapi.com/decks/stats/{KEYS.replace(',', '%2C')}>!",
        f"royaleapi.com/decks/stats/{KEYS.replace('cannon', 'cannon-ev1')},tower-princess/matchups",
        KEYS.replace("musketeer", "musketeer-ev1"),
        "Hog Rider / Musk / evo Cannon / ig / Ice Spirit / larry / FB and The Log.",
        "hog musketeer cannon ice golem ice spirit skeletons fireball log",
    ],
)
def test_a_deck_from_any_link_or_list(text):
    assert parse_deck(text) == parse_deck(EXAMPLE_DECK)


@given(st.lists(cards, min_size=8, max_size=8, unique=True))
def test_a_deck_link_is_read_back(deck):
    assert list(parse_deck(deck_link(deck))) == deck


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hog, log", "that is 2 cards"),
        (f"{EXAMPLE_DECK}, zap", "9 cards"),
        ("hog, hog rider", "Hog Rider is there 2 times"),
        ("https://example.com/deck", "holds no deck"),
        (f"https://royaleapi.com/decks/stats/{KEYS}x", "Did you mean The Log"),
        ("hog x2, log", "has a count"),
        ("muskateer 4, log", "Did you mean Musketeer"),
        ("deck=26999999", "id 26999999"),
        ("goblin giant skeleton", "Put commas"),
    ],
)
def test_a_bad_deck_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        parse_deck(text)


def test_my_own_deck_settles_an_ambiguous_name():
    deck = parse_cards("mighty miner, hog")
    assert parse_cards("mm", deck=deck) == deck[:1]
