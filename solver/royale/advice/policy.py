"""Hold, push or probe: a look one step ahead over a compressed belief, with a dial for risk."""

from dataclasses import dataclass, replace

from solver.royale.advice.card_values import answers
from solver.royale.advice.pushes import REACTION_SECONDS, PricedPush, Push, price, pushes_for
from solver.royale.advice.situation import Opponent, Situation
from solver.royale.data.cards import EMPRESS, EMPRESS_ON_FOOT_COST, Card, Role
from solver.royale.data.clock import FULL_BAR
from solver.royale.data.interval import Interval
from solver.royale.testbeds.decisions import Action, best_action
from solver.royale.testbeds.probes import Facts, Probe, Probing, greedy, optimal, reveal_rate

# Our own figures, in elixir, like those in card_values.py.
DEAREST_PROBE = 3
PROBING_ELIXIR = 4  # What a run of probes may spend in all.
KEPT_FOR_DEFENCE = 5
PROBE_WASTE = 0.3  # For each elixir spent.
TAKES_THE_BAIT = 0.7
OVERSPEND = 2  # How much more than a probe they will pay to answer it.
CARD_LEARNED = 1.0
LATER_PUSH_DISCOUNT = 0.5
LIKELIEST_ANSWERS = 6


@dataclass(frozen=True)
class Scouting:
    """What the hand's cheap cards would reveal, counted in cards learned."""

    rates: dict[str, float]  # For each second that the card takes to earn back.
    greedy: Probing
    optimal: Probing


@dataclass(frozen=True)
class Advice:
    situation: Situation
    crown_aversion: float
    action: Action
    values: dict[Action, float]  # Of each action that is open.
    threshold: float | None  # The least elixir at which some push pays.
    push: PricedPush | None  # The one to make, or else the one to wait for.
    counter: Card | None  # Their likeliest answer to that push.
    probe: Card | None
    scouting: Scouting

    @property
    def leaking(self) -> bool:
        return self.values[Action.HOLD] < 0


def advise(situation: Situation) -> Advice:
    situation = replace(situation, hand=tuple(_as_paid(card, situation) for card in situation.hand))
    plans = pushes_for(situation)
    priced = [price(plan, situation) for plan in plans]
    thresholds = {
        each: region.low for each in priced if (region := each.payoff.region(situation.aversion))
    }

    def margin(plan: PricedPush, elixir: float = situation.elixir) -> float:
        return plan.payoff.margin(elixir, situation.aversion)

    values = {Action.HOLD: -_leak(situation)}
    ready = [plan for plan, least in thresholds.items() if situation.elixir >= least]
    probe = None
    if ready:
        push: PricedPush | None = max(ready, key=margin)
        values = {Action.PUSH: max(0, *map(margin, ready)), **values}
    else:
        nearest = max(priced, key=lambda plan: margin(plan, FULL_BAR), default=None)
        push = min(thresholds, key=lambda plan: thresholds[plan], default=nearest)
        if probes := {card: _probe_value(card, plans, situation) for card in _probes(situation)}:
            probe = max(probes, key=lambda card: probes[card])
            values[Action.PROBE] = probes[probe]

    counters = answers(push.plan.front, situation.them.hand, FULL_BAR) if push else {}
    return Advice(
        situation,
        situation.crown_aversion,
        best_action(values),
        values,
        min(thresholds.values(), default=None),
        push,
        max(counters, key=lambda card: counters[card], default=None),
        probe,
        scout(situation),
    )


def _as_paid(card: Card, situation: Situation) -> Card:
    on_foot = card.key == EMPRESS and situation.elixir < card.cost
    return replace(card, cost=EMPRESS_ON_FOOT_COST, flies=False) if on_foot else card


def _leak(situation: Situation) -> float:
    """What a step of waiting loses, once the bar is within a second of full."""
    rate = situation.economy.rate(situation.time)
    return REACTION_SECONDS * rate if situation.elixir + rate >= FULL_BAR else 0


def _spare_cards(situation: Situation) -> list[Card]:
    """What can be played just to look, cheapest first."""
    spare = (card for card in situation.hand if card.role not in (Role.WIN_CONDITION, Role.UTILITY))
    return sorted(spare, key=lambda card: card.cost)


def _probes(situation: Situation) -> list[Card]:
    """The cheap cards that leave enough to defend. A full bar needs an outlet, cheap or not."""
    safe = [c for c in _spare_cards(situation) if situation.elixir - c.cost >= KEPT_FOR_DEFENCE]
    cheap = [card for card in safe if card.cost <= DEAREST_PROBE]
    return cheap or (safe[:1] if _leak(situation) else [])


def _responses(probe: Card, them: Opponent) -> dict[Card, float]:
    """The chance that a probe draws out each of their cards."""
    if probe.role is not Role.TROOP:
        return {}
    best = answers(probe, them.hand, min(them.elixir.middle, probe.cost + OVERSPEND))
    likeliest = sorted(best, key=lambda card: -best[card])[:LIKELIEST_ANSWERS]
    listed = sum(best[card] for card in likeliest)
    # The likeliest few stand for all the rest.
    return {c: TAKES_THE_BAIT * sum(best.values()) * best[c] / listed for c in likeliest}


def _probe_value(probe: Card, plans: list[Push], situation: Situation) -> float:
    """What it teaches, and the push that their answer opens, less what it wastes."""
    them, left = situation.them, situation.elixir - probe.cost
    next_plans = [
        plan for plan in plans if plan.split.cost <= left and probe not in dict(plan.cards)
    ]
    gain = 0.0
    for answer, chance in _responses(probe, them).items():
        spent = Interval(*(max(0, elixir - answer.cost) for elixir in them.elixir))
        after = replace(situation, them=Opponent(spent, {**them.hand, answer: 0}))
        margins = (price(plan, after).payoff.margin(left, after.aversion) for plan in next_plans)
        opening = LATER_PUSH_DISCOUNT * max([0, *margins])
        gain += chance * (CARD_LEARNED * (1 - them.hand[answer]) + opening)
    # A player who is protecting a lead has less use for an opening.
    return gain * min(1, 1 - situation.crown_aversion) - PROBE_WASTE * probe.cost


def scout(situation: Situation) -> Scouting:
    """Which cheap play reveals most for each second, picked greedily and by full search."""
    rate = situation.economy.rate(situation.time)
    news = {card.key: 1 - chance for card, chance in situation.them.hand.items()}

    def learned(facts: Facts) -> float:
        return sum(news[key] for key in sorted(facts))

    def as_probe(card: Card) -> Probe:
        responses = _responses(card, situation.them)
        shown = [(chance, frozenset([answer.key])) for answer, chance in responses.items()]
        ignored: tuple[float, Facts] = (1 - sum(responses.values()), frozenset())
        return Probe(card.name, (*shown, ignored), card.cost / rate)

    probes = [as_probe(card) for card in _spare_cards(situation) if card.cost <= DEAREST_PROBE]
    seconds = PROBING_ELIXIR / rate
    rates = {probe.name: reveal_rate(probe, learned) for probe in probes}
    return Scouting(rates, greedy(probes, learned, seconds), optimal(probes, learned, seconds))
