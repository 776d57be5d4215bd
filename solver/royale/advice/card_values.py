"""What cards are worth, in elixir. This map from statistics to values is our own model.

Nothing here was fitted to matches: docs/elixir-model.md gives each figure and its purpose.
"""

import math
from collections.abc import Mapping
from functools import cache
from statistics import median

from solver.royale.advice.situation import Board
from solver.royale.data.cards import COLLECTOR, MIRROR, Card, Hits, Role, all_cards
from solver.royale.testbeds.lanes import Lane, Offer

# What each elixir of a card earns if it is not answered.
ATTACK = {
    Role.WIN_CONDITION: 2.0,
    Role.TROOP: 1.3,
    Role.UTILITY: 0.9,
    Role.SPELL: 0.8,
    Role.BUILDING: 0.0,
}
DEFENCE = 1.0  # What each elixir of a defender earns in the lane that they are attacking.
WEAK_TOWER_BONUS = 0.2
OPPOSITE_LANE_BONUS = 0.1
STRENGTH_RANGE = (0.8, 1.2)
FIGHT_SECONDS = 5
SPELL_DAMAGE = 170  # For each elixir, which is about a Fireball's.
SUREST_STOP = 0.9


def _might(card: Card) -> float:
    """Lanchester's square law: a group fights as the root of its hitpoints times its damage."""
    return card.count * math.sqrt(card.hitpoints * card.dps) / card.cost


@cache
def _usual_might() -> float:
    return median(_might(card) for card in all_cards().values() if card.dps)


def strength(card: Card) -> float:
    """Might for its cost, against the median card's. Damped, since it ignores range and splash."""
    if not card.dps:
        return 1
    weakest, strongest = STRENGTH_RANGE
    return min(max(math.sqrt(_might(card) / _usual_might()), weakest), strongest)


def attack_value(card: Card, lane: Lane, board: Board) -> float:
    if card.key in (MIRROR, COLLECTOR):
        return 0
    bonus = WEAK_TOWER_BONUS * (lane is board.weak_tower)
    bonus += OPPOSITE_LANE_BONUS * (board.their_attack not in (None, lane))
    return card.cost * strength(card) * ATTACK[card.role] * (1 + bonus)


def defence_value(card: Card, lane: Lane, board: Board) -> float:
    defends = card.role in (Role.TROOP, Role.BUILDING) and card.hits is not Hits.BUILDINGS
    return card.cost * strength(card) * DEFENCE if defends and lane is board.their_attack else 0


def offer(card: Card, board: Board) -> Offer:
    values = (attack_value(card, lane, board) + defence_value(card, lane, board) for lane in Lane)
    return Offer(card.cost, *values)


def stopping(defender: Card, attacker: Card) -> float:
    """The chance that one card, played in answer, stops another."""
    if defender.role is Role.BUILDING and attacker.hits is Hits.BUILDINGS:
        return SUREST_STOP
    if defender.role is Role.UTILITY or defender.hits is Hits.BUILDINGS:
        return 0
    if attacker.flies and defender.hits is not Hits.ALL:
        return 0
    if defender.role is Role.SPELL:
        # A spell hits a whole group, and damage short of a kill counts for little.
        health = attacker.hitpoints or SPELL_DAMAGE * 2
        return SUREST_STOP * min(1, SPELL_DAMAGE * defender.cost / health) ** 2
    if not (defender.dps and attacker.hitpoints):
        return SUREST_STOP * min(1, defender.cost / (attacker.cost + 2))
    damage = defender.count * defender.dps * FIGHT_SECONDS
    return SUREST_STOP * min(1, damage / (attacker.count * attacker.hitpoints))


def answers(attacker: Card, hand: Mapping[Card, float], elixir: float) -> dict[Card, float]:
    """For each card, the chance that it is the best answer that they hold and can pay for."""
    affordable = [card for card in hand if card.cost <= elixir and hand[card]]
    best: dict[Card, float] = {}
    none_better = 1.0
    for card in sorted(affordable, key=lambda card: (-stopping(card, attacker), card.cost)):
        if stopping(card, attacker):
            best[card] = none_better * hand[card]
            none_better *= 1 - hand[card]
    return best


def stop_chance(attacker: Card, hand: Mapping[Card, float], elixir: float) -> float:
    best = answers(attacker, hand, elixir)
    return sum(chance * stopping(card, attacker) for card, chance in best.items())
