"""A deck's card list, average cost and cheapest cycle."""

from collections.abc import Sequence

from cogs.runtime.reply import Field, Link, Reply
from solver.common.text import listing
from solver.royale.data.cards import Card
from solver.royale.data.clock import REGULATION, Economy
from solver.royale.data.decks import archetype, average_cost, cheapest_cycle, deck_link


def shown(deck: Sequence[Card], title: str) -> Reply:
    average, cycle, link = average_cost(deck), cheapest_cycle(deck), deck_link(deck)
    cycle_cost = sum(cost for _, cost in cycle)
    single, double = (cycle_cost / Economy().rate(time) for time in (0, REGULATION))
    label = archetype(card.key for card in deck)
    return Reply(
        f"{title}: {average + 1e-9:.1f} average elixir",  # The game rounds 3.25 up.
        ", ".join(card.name for card in deck),
        [
            Field(
                f"Cheapest four-card cycle: {cycle_cost} elixir",
                f"{listing(card.name for card, _ in cycle)}. That takes {single:.0f} s to earn, "
                f"or {double:.0f} s in double elixir.",
            ),
            Field("Archetype (model-labelled)", label),
        ],
        controls=[Link("Copy deck", link)] if link else [],
        data={
            "cards": [card.key for card in deck],
            "average_cost": average,
            "cycle_cost": cycle_cost,
            "cycle": [card.key for card, _ in cycle],
            "archetype": label,
            "link": link,
        },
    )
