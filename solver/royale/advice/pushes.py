"""The pushes that a hand can make, each priced against what the opponent may hold."""

from dataclasses import dataclass

from solver.royale.advice.card_values import attack_value, defence_value, offer, stop_chance
from solver.royale.advice.situation import CROWN, Situation
from solver.royale.data.cards import Card, Role
from solver.royale.data.clock import FULL_BAR
from solver.royale.testbeds import risk
from solver.royale.testbeds.lanes import Lane, Split, best_split
from solver.royale.testbeds.risk import Criterion, Lottery, Payoff

# Our own figures, in elixir, like those in card_values.py.
REACTION_SECONDS = 4
SALVAGE = 0.4  # What each elixir of a stopped push still earns.
DEFENCE_PRICE = 0.7  # What they must spend to stop each elixir of a push.
COUNTER_PUSH = 0.25  # What each elixir of theirs costs me once I have committed.
BACKING = (0.25, 0.6)  # What each spare elixir is worth when they are empty, and when full.
CHEAPEST_FRONT_TROOP = 3


@dataclass(frozen=True)
class Push:
    cards: tuple[tuple[Card, Lane], ...]  # The leading card first.
    split: Split

    @property
    def front(self) -> Card:
        return self.cards[0][0]


@dataclass(frozen=True)
class PricedPush:
    plan: Push
    payoff: Payoff
    stop_chance: float


def pushes_for(situation: Situation) -> list[Push]:
    """The best split of the hand for each budget, where it amounts to a push."""

    def rank(card: Card, lane: Lane) -> tuple[bool, float]:
        return not _can_front(card), -attack_value(card, lane, situation.board)

    offers = [offer(card, situation.board) for card in situation.hand]
    plans: dict[tuple[Lane | None, ...], Push] = {}
    for budget in range(1, FULL_BAR + 1):
        split = best_split(offers, budget)
        cards = [
            (card, lane) for card, lane in zip(situation.hand, split.lanes, strict=True) if lane
        ]
        cards.sort(key=lambda played: rank(*played))
        if cards and _can_front(cards[0][0]):
            plans.setdefault(split.lanes, Push(tuple(cards), split))
    return list(plans.values())


def _can_front(card: Card) -> bool:
    is_sturdy = card.role is Role.TROOP and card.cost >= CHEAPEST_FRONT_TROOP
    return card.role is Role.WIN_CONDITION or is_sturdy


def price(plan: Push, situation: Situation) -> PricedPush:
    """Give a plan its alpha, beta, variance and mu."""
    them, board, cost = situation.them, situation.board, plan.split.cost
    attack = sum(attack_value(card, lane, board) for card, lane in plan.cards)
    defence = sum(defence_value(card, lane, board) for card, lane in plan.cards)
    in_time = REACTION_SECONDS * situation.economy.rate(situation.time)

    # The middle of each third of the interval stands for that third. The worst case is an end.
    shares = (0, 0.5, 1) if situation.criterion is Criterion.WORST_CASE else (1 / 6, 0.5, 5 / 6)
    stops: list[float] = []
    scenarios: list[Lottery] = []
    for share in shares:
        elixir = them.elixir.low + share * them.elixir.width
        funds = elixir + in_time
        stop = stop_chance(plan.front, them.hand, funds) * min(1, funds / (DEFENCE_PRICE * cost))
        sure = defence - COUNTER_PUSH * elixir * situation.elixir_price
        stops.append(stop)
        scenarios.append([(1 - stop, sure + attack), (stop, sure + SALVAGE * cost)])

    aversion = situation.aversion
    when_empty, when_full = BACKING
    backing = when_empty + (when_full - when_empty) * them.elixir.middle / FULL_BAR
    alpha = backing * min(1, attack / CROWN)
    variance = sum(map(risk.variance, scenarios)) / len(scenarios) / cost
    if aversion > 0:
        # Spare elixir can always stay in the bar, so having more never hurts.
        variance = min(variance, alpha / aversion)
    beta = risk.worth(scenarios, situation.criterion, aversion)
    payoff = Payoff(cost, alpha, beta, variance, situation.elixir_price)
    return PricedPush(plan, payoff, sum(stops) / len(stops))
