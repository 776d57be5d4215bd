"""Wording that several /elixir replies share."""

import math
from collections.abc import Iterable
from dataclasses import replace

from cogs.runtime.reply import Action, Button, Field, Reply
from solver.common.text import counted, listing
from solver.royale.belief.hand import HandBelief
from solver.royale.data.cards import DECK_SIZE, Card
from solver.royale.data.decks import OTHER
from solver.royale.data.interval import Interval

DETAILS = "elixir details"
LIKELIEST_SHOWN = 5
WORTH_MENTIONING = 0.1


def amount(interval: Interval) -> str:
    """Round outwards, so that the range shown still holds the truth."""
    if interval.width < 1e-6:
        return _tenths(interval.high)
    low, high = math.floor(interval.low * 10 + 1e-6), math.ceil(interval.high * 10 - 1e-6)
    return f"{_tenths(low / 10)} to {_tenths(high / 10)}"


def _tenths(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")


def names(cards: Iterable[Card]) -> str:
    return listing(card.name for card in cards)


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"


def hand_fields(hand: HandBelief) -> list[Field]:
    sure = [card.name for card, place in hand.known.items() if place.in_hand == 1]
    likely = [
        f"{card.name} {percent(chance)}"
        for card, chance in hand.chances.items()
        if chance > 0 and card.name not in sure
    ]
    shown = DECK_SIZE if len(hand.known) == DECK_SIZE else LIKELIEST_SHOWN
    lines = [", ".join(sure)] if sure else []
    if likely:
        lines.append(f"Estimated: {', '.join(likely[:shown])}")
    fields = [Field("In their hand", "\n".join(lines))]

    away = {card: place for card, place in hand.known.items() if place.in_hand == 0}
    if away:
        lines = [
            f"{card.name}: {'' if 1 in place.away else 'about '}"
            f"{counted(round(place.returns_in), 'play')}"
            for card, place in sorted(away.items(), key=lambda pair: pair[1].returns_in)
        ]
        fields.append(Field("Back in hand after", "\n".join(lines)))
    return fields


def archetype_field(hand: HandBelief) -> Field:
    (best, chance), *others = hand.deck.archetypes.items()
    if len(hand.known) == DECK_SIZE:
        text = best
    elif best == OTHER or chance < WORTH_MENTIONING:
        text = "Not clear yet: they have shown no win condition"
    else:
        likely = [(best, chance), *(each for each in others[:2] if each[1] >= WORTH_MENTIONING)]
        text = listing((f"{name} {percent(chance)}" for name, chance in likely), "or")
        text += f", estimated from {counted(len(hand.known), 'card')}"
    return Field("Archetype (model-labelled)", text)


def with_details(reply: Reply, title: str, text: str, *, shown: bool) -> Reply:
    """Add detail to a reply, or else a button that shows it."""
    if shown:
        return replace(reply, fields=[*reply.fields, Field(title, text)])
    button = Button(title, Action(DETAILS, {"title": title, "text": text}, anyone=True))
    return replace(reply, controls=[*reply.controls, button])
