"""The best way to spend a hand over two lanes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import NamedTuple


class Lane(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class Offer(NamedTuple):
    """A card's cost, and its value in each lane."""

    cost: int
    left: float
    right: float

    def value(self, lane: Lane) -> float:
        return self.left if lane is Lane.LEFT else self.right


@dataclass(frozen=True)
class Split:
    budget: int
    lanes: tuple[Lane | None, ...]  # For each card; None keeps it in hand.
    cost: int
    value: float
    shadow_price: float  # The value that a card must give for each elixir to earn its place.
    dual_bound: float  # What no split can beat. Only fractions of cards can always reach it.


def best_split(offers: Sequence[Offer], budget: int) -> Split:
    """Try each card in its better lane or in hand. Ties go to the cheaper, then to the left."""

    def totals(lanes: tuple[Lane | None, ...]) -> tuple[float, int]:
        played = [(offer, lane) for offer, lane in zip(offers, lanes, strict=True) if lane]
        return sum(offer.value(lane) for offer, lane in played), sum(
            offer.cost for offer, _ in played
        )

    choices = [(max(Lane, key=offer.value), None) for offer in offers]
    splits = ((*totals(lanes), lanes) for lanes in product(*choices))
    value, cost, lanes = max(
        (split for split in splits if split[1] <= budget),
        key=lambda split: (round(split[0], 9), -split[1]),
    )
    price = shadow_price(offers, budget)
    return Split(budget, lanes, cost, value, price, dual_bound(offers, budget, price))


def dual_bound(offers: Sequence[Offer], budget: int, price: float) -> float:
    """With elixir bought and sold at a price, each card picks its lane on its own."""
    profits = (max(offer.left, offer.right) - price * offer.cost for offer in offers)
    return price * budget + sum(max(0, profit) for profit in profits)


def shadow_price(offers: Sequence[Offer], budget: int) -> float:
    """The lowest price with the tightest bound. The bound bends only where a card breaks even."""
    bends = sorted({0, *(max(0, offer.left, offer.right) / offer.cost for offer in offers)})
    return min(bends, key=lambda price: round(dual_bound(offers, budget, price), 9))
