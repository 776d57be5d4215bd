"""A deck's link, costs and archetype, and the decks that are popular."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from solver.royale.data.cards import HAND_SIZE, MIRROR, Card

OTHER = "Other"


def deck_link(deck: Sequence[Card]) -> str | None:
    """The link that copies a deck into the game, unless a card is newer than the table."""
    if not all(card.id for card in deck):
        return None
    return "https://link.clashroyale.com/deck/en?deck=" + ";".join(str(card.id) for card in deck)


def average_cost(deck: Sequence[Card]) -> float:
    """Mirror counts as one more than the average of the others, which is what it copies."""
    costs = [card.cost for card in deck if card.key != MIRROR]
    mirrors = len(deck) - len(costs)
    return sum(costs) / len(costs) + mirrors / len(deck)


def cheapest_cycle(deck: Sequence[Card]) -> list[tuple[Card, int]]:
    """The four cheapest plays with their costs, with Mirror copying the cheapest card."""
    cheapest = min(card.cost for card in deck if card.key != MIRROR)
    priced = [(card, cheapest + 1 if card.key == MIRROR else card.cost) for card in deck]
    return sorted(priced, key=lambda pair: pair[1])[:HAND_SIZE]


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


@cache
def listed_decks() -> dict[frozenset[str], float]:
    """The popular decks, with the percent of players who use each."""
    return {
        frozenset(deck.split()): use for deck, use in _table("popularity.toml")["decks"].items()
    }


def card_use() -> dict[str, float]:
    """The percent of different decks that have each card."""
    return dict(_table("popularity.toml")["cards"])


@cache
def signature_cards() -> dict[str, tuple[int, str]]:
    """For each card that marks an archetype: that archetype's rank and name."""
    archetypes = enumerate(_table("archetypes.toml").items())
    return {key: (rank, name) for rank, (name, keys) in archetypes for key in keys}


def archetype(keys: Iterable[str]) -> str:
    signatures = signature_cards()
    return min((signatures[key] for key in keys if key in signatures), default=(0, OTHER))[1]


def total_cost(cards: Iterable[Card]) -> int:
    return sum(card.cost for card in cards)


def payable(cards: Iterable[Card], elixir: float) -> tuple[Card, ...]:
    """The cards, in order, less each that the elixir no longer covers."""
    paid: tuple[Card, ...] = ()
    for card in cards:
        if total_cost([*paid, card]) <= elixir:
            paid += (card,)
    return paid
