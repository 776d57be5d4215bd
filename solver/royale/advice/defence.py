"""Which cards to meet their attack with."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from solver.royale.advice.situation import Situation
from solver.royale.data.cards import Card, Role, all_cards
from solver.royale.data.clock import FULL_BAR
from solver.royale.data.decks import card_use, payable, total_cost
from solver.royale.data.duels import share_stopped, tower_damage
from solver.royale.data.targets import can_hit, fights, is_swarm

# Our own figures, in elixir, like those in card_values.py.
DAMAGE_AN_ELIXIR = 200  # The tower damage worth taking to save one elixir.
GUARDING_DAMAGE_AN_ELIXIR = 100
# A card that the tower would stop is dangerous behind another: this much damage for each elixir.
LEAST_THREAT = 200
# The part of its cost that a defender uses up. A troop often lives to attack.
USED_UP = {Role.BUILDING: 0.8, Role.SPELL: 1, Role.UTILITY: 1}
USED_UP_BY_A_TROOP = 0.6
LEAST_STOPPED_BY_A_TROOP = 0.05
LEAST_WORTH_A_SPELL = 0.2
# Spells alone leave nothing on the board, so they must stop this share and trade about evenly.
LEAST_WORTH_SPELLS_ALONE = 0.3
MOST_OVERPAID = 1
WRONG_KIND = 3  # For air that nothing hits, or a swarm that meets no splash.
LONGEST_WAIT = 3  # Seconds.
WAITING = 1
WORTH_NAMING = 0.4  # Of the damage, for a card that stops it without hitting it.
# A duel takes the best placement, and a swarm has little room for a worse one against splash.
SWARM_INTO_SPLASH = 0.5

# The pushes that may be coming, each with its chance.
Threats = Sequence[tuple[float, tuple[Card, ...]]]


@dataclass(frozen=True)
class Defence:
    now: tuple[Card, ...]
    later: tuple[Card, ...]  # As soon as there is elixir for them.
    stopped: float  # The share of their push's damage.
    worth: float  # In elixir, against playing nothing.
    decoy: Card | None  # With nothing to play: a card that can't hit the push, yet blunts it.

    @property
    def spent(self) -> tuple[Card, ...]:
        return (*self.now, *self.later, *filter(None, [self.decoy]))


def defence_for(situation: Situation) -> Defence:
    push = situation.board.their_push
    threats = [(1.0, push)] if push else _usual_pushes()
    damage_price = GUARDING_DAMAGE_AN_ELIXIR if situation.is_guarding else DAMAGE_AN_ELIXIR

    def loss(cards: Sequence[Card]) -> float:
        used_up = sum(card.cost * USED_UP.get(card.role, USED_UP_BY_A_TROOP) for card in cards)
        waiting = WAITING if total_cost(cards) > situation.elixir else 0
        wrong_kinds = sum(not _is_met_in_kind(attacker, cards) for attacker in push)
        return _damage(threats, cards) / damage_price + used_up + waiting + WRONG_KIND * wrong_kinds

    def stopped(cards: Sequence[Card]) -> float:
        return 1 - _damage(threats, cards) / _damage(threats, ())

    def wastes_spells(cards: Sequence[Card]) -> bool:
        return not any(card.is_unit for card in cards) and (
            total_cost(cards) > total_cost(push) + MOST_OVERPAID
            or stopped(cards) < LEAST_WORTH_SPELLS_ALONE
            or loss(()) <= loss(cards)
        )

    is_thrifty = bool(push) and not situation.is_guarding
    options = [cards for cards in _options(situation) if not (is_thrifty and wastes_spells(cards))]
    chosen = min(options, key=loss, default=())
    if is_thrifty and is_harmless(push) and total_cost(chosen) > total_cost(push):
        chosen = ()
    ranked = sorted(chosen, key=lambda card: _damage(threats, [card]))
    now = payable(ranked, situation.elixir)
    return Defence(
        now,
        tuple(card for card in ranked if card not in now),
        stopped(chosen),
        loss(()) - loss(chosen),
        None if now else _decoy(situation),
    )


def _options(situation: Situation) -> list[tuple[Card, ...]]:
    """The sets of cards that can hit their push, and that I can pay for now or very soon."""
    push = situation.board.their_push
    if push:
        able = [card for card in situation.hand if any(can_hit(card, each) for each in push)]
        sets = [cards for size in range(len(able)) for cards in combinations(able, size + 1)]
    else:
        # Against cards unknown, one is enough to begin with, and a spell is a guess.
        able = [card for card in situation.hand if fights(card)]
        sets = [(card,) for card in able if card.is_unit] or [(card,) for card in able]
    budget = min(FULL_BAR, situation.elixir_in(LONGEST_WAIT))
    soon = [cards for cards in sets if total_cost(cards) <= budget]
    at_once = [(card,) for card in able if card.cost <= situation.elixir]
    if situation.is_guarding and at_once:
        return [cards for cards in soon if payable(cards, situation.elixir)] or list(at_once)
    return soon or [cards for cards in sets if len(cards) == 1]


def is_harmless(push: Sequence[Card]) -> bool:
    return sum(map(tower_damage, push)) < DAMAGE_AN_ELIXIR


@cache
def _usual_pushes() -> Threats:
    """Each win condition alone, by how many decks have it."""
    use = card_use()
    cards = [card for card in all_cards().values() if card.role is Role.WIN_CONDITION]
    total = sum(use.get(card.key, 0) for card in cards)
    return [(use.get(card.key, 0) / total, (card,)) for card in cards]


def _damage(threats: Threats, defenders: Sequence[Card]) -> float:
    """What gets through to the tower."""
    return sum(
        chance
        * max(tower_damage(attacker), LEAST_THREAT * attacker.cost)
        * max(0, 1 - sum(_stopped(each, attacker, len(push)) for each in defenders))
        for chance, push in threats
        for attacker in push
    )


def _stopped(defender: Card, attacker: Card, attackers: int) -> float:
    """A duel's result, less where one troop or building has several cards to fight."""
    if not can_hit(defender, attacker):
        return 0
    share = share_stopped(defender, attacker)
    if not defender.is_unit:
        return share if share >= LEAST_WORTH_A_SPELL else 0
    if defender.splash and is_swarm(attacker):
        return share
    if is_swarm(defender) and attacker.splash and can_hit(attacker, defender):
        share *= SWARM_INTO_SPLASH
    return max(share, LEAST_STOPPED_BY_A_TROOP) / math.sqrt(attackers)


def _is_met_in_kind(attacker: Card, defenders: Sequence[Card]) -> bool:
    hitting = [card for card in defenders if can_hit(card, attacker)]
    if is_swarm(attacker):
        return any(card.splash for card in hitting)
    return bool(hitting) or not attacker.flies


def _decoy(situation: Situation) -> Card | None:
    push = situation.board.their_push
    if not push or is_harmless(push):
        return None
    main = max(push, key=tower_damage)
    shares = {
        card: share_stopped(card, main)
        for card in situation.hand
        if card.cost <= situation.elixir and not can_hit(card, main)
    }
    useful = [card for card, share in shares.items() if share >= WORTH_NAMING]
    return max(useful, key=lambda card: shares[card] / card.cost, default=None)
