"""The last seconds, when only damage that reaches a tower in time counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations

from solver.royale.advice.card_values import ranked_answers, stop_chance
from solver.royale.advice.situation import LAST_CHANCE_SECONDS, Situation
from solver.royale.data.cards import Card
from solver.royale.data.decks import total_cost
from solver.royale.data.duels import tower_damage

# Our own figures, like those in card_values.py.
ALL_IN_SECONDS = 20
FULL_EFFECT_SECONDS = 8  # At the tower, for a troop to deal all its damage.
LEAST_DAMAGE = 100  # For each elixir of a troop, which in a crowd outlives the tower's aim.
# Waiting for a dearer card must promise this many times the damage of playing at once.
WORTH_WAITING = 2
# With more time than this, their attack can take another tower, and one crown would not be enough.
RACE_SECONDS = 10
LEAST_KEPT = 0.5  # Of an all-in's damage, after paying for a defence.


@dataclass(frozen=True)
class AllIn:
    now: tuple[Card, ...]
    later: tuple[Card, ...]  # As soon as there is elixir for them.
    damage: float


def is_all_in(situation: Situation) -> bool:
    """Behind, or level as overtime runs out, when the weaker tower loses."""
    if situation.lead > 0:
        return False
    is_pressed = situation.lead < 0 or situation.is_leaking
    starts_early = is_pressed and not situation.board.under_attack
    return situation.seconds_to_play <= (LAST_CHANCE_SECONDS if starts_early else ALL_IN_SECONDS)


def all_in_for(situation: Situation) -> AllIn:
    """The most damage that the hand can deliver, with the elixir that is still to come."""
    able = sorted(filter(situation.can_arrive, situation.hand), key=situation.seconds_to_spare)
    damages = {card: _damage(card, situation) for card in able}

    def is_in_time(cards: Sequence[Card]) -> bool:
        """Played as the elixir comes, and the slowest first."""
        spent = accumulate(card.cost for card in cards)
        return all(
            total <= situation.elixir_in(situation.seconds_to_spare(card))
            for card, total in zip(cards, spent, strict=True)
        )

    def all_in(cards: Sequence[Card]) -> AllIn:
        main = max(cards, key=lambda card: damages[card], default=None)
        if main and main.cost > situation.elixir and situation.seconds_to_play > ALL_IN_SECONDS:
            # There is still time to send the cheap cards with it, and not to their death alone.
            order = (main, *(card for card in cards if card != main))
            if is_in_time(order):
                return AllIn((), order, sum(damages[card] for card in cards))
        now: list[Card] = []
        # The most damaging go first, unless that would make a slower card too late.
        for card in sorted(cards, key=lambda card: -damages[card]):
            rest = [each for each in cards if each not in (*now, card)]
            if total_cost([*now, card]) <= situation.elixir and is_in_time([*now, card, *rest]):
                now.append(card)
        later = tuple(card for card in cards if card not in now)
        return AllIn(tuple(now), later, sum(damages[card] for card in cards))

    sets = (cards for size in range(len(able) + 1) for cards in combinations(able, size))
    options = [all_in(cards) for cards in sets if is_in_time(cards)]
    return max(options, key=lambda each: each.damage * (WORTH_WAITING if each.now else 1))


def _damage(card: Card, situation: Situation) -> float:
    if not card.is_unit:
        return tower_damage(card)
    seconds_there = 1 + situation.seconds_to_spare(card)
    full_damage = max(tower_damage(card), LEAST_DAMAGE * card.cost)
    damage = full_damage * min(1, seconds_there / FULL_EFFECT_SECONDS)
    if card.dps:
        # A tank's damage comes from living long, which the clock does not allow.
        damage = min(damage, card.count * card.dps * seconds_there)
    them = situation.them
    return damage * (1 - stop_chance(ranked_answers(card, them.hand), them.elixir.middle))
