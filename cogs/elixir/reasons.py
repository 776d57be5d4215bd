"""The one reason that comes with a piece of advice."""

import math
from collections.abc import Sequence

from cogs.elixir.words import names, percent
from solver.royale.advice.all_in import AllIn, is_all_in
from solver.royale.advice.defence import Defence, is_harmless
from solver.royale.advice.policy import Action, Advice
from solver.royale.advice.situation import Situation
from solver.royale.data.cards import COLLECTOR, Card
from solver.royale.data.targets import can_hit, is_swarm

# A lambda this far from 0 is the main reason for the advice.
STRONG_AVERSION = 0.3
LIKELY = 0.5
LOW_ELIXIR = 3
_SHARES = ((0.65, "most"), (0.35, "about half"), (0, "only some"))


def reason(advice: Advice) -> str:
    if advice.defence:
        return _for_defence(advice.defence, advice.situation)
    if advice.all_in:
        return _for_all_in(advice.all_in, advice.situation)
    if advice.action is Action.PROBE and advice.cards[0].key == COLLECTOR:
        return "No push pays, and your bar is full, so invest while there is time to earn it back."
    if advice.action is Action.PROBE and advice.situation.is_leaking:
        return "No push pays, and a full bar wastes elixir, so play a card that you can spare."
    if advice.action is Action.PROBE:
        return "It is too soon to push, and a cheap card may draw out their answer."
    return _for_push(advice) if advice.action is Action.PUSH else _for_hold(advice)


def _for_defence(defence: Defence, situation: Situation) -> str:
    push, cards = situation.board.their_push, (*defence.now, *defence.later)
    if not cards:
        if push and is_harmless(push):
            return f"Your tower can deal with {names(push)}, so keep your elixir."
        if any(can_hit(card, attacker) for card in situation.hand for attacker in push):
            problem = f"Your spells would be wasted on {names(push)}."
        else:
            problem = f"Nothing in your hand hits {names(push) or 'troops'}."
        if defence.decoy:
            return problem
        cheapest = min(situation.hand, key=lambda card: card.cost)
        return f"{problem} Cycle to a card that can defend, starting with {cheapest.name}."
    preface = ""
    if situation.is_guarding:
        preface = "You are ahead and time is short, so stop this first. "
    elif is_all_in(situation):
        preface = "Time is nearly up, but you can't afford to lose a tower. "
    if not push:
        return (
            f"{preface}{names(cards)} is your best answer to most attacks. "
            "Name their cards with their_push for a surer one."
        )
    share = next(words for least, words in _SHARES if defence.stopped >= least)
    estimate = f"That should stop {share} of the damage from {names(push)}."
    decoy = f" Until then, {defence.decoy.name} can cut the damage." if defence.decoy else ""
    return preface + estimate + _match_ups(push, cards) + decoy


def _match_ups(push: Sequence[Card], cards: Sequence[Card]) -> str:
    """What is for the air, what is for the swarm, and what goes unmet."""
    unmet = [each for each in push if not any(can_hit(card, each) for card in cards)]
    for_air = [c for c in cards if any(each.flies and can_hit(c, each) for each in push)]
    for_swarm = [c for c in cards if c.splash and any(is_swarm(a) and can_hit(c, a) for a in push)]
    text = f" For the air: {names(for_air)}." if for_air and len(cards) > 1 else ""
    if for_swarm:
        text += f" {for_swarm[0].name} has splash for the swarm."
    return f"{text} That leaves {names(unmet)} to your tower." if unmet else text


def _for_all_in(all_in: AllIn, situation: Situation) -> str:
    if not all_in.damage:
        return "No card in your hand can be paid for and arrive before the clock runs out."
    if situation.lead == 0:
        text = "Overtime is ending, and the weakest tower loses, so send all that can arrive."
    else:
        text = "You are behind and time is nearly up, so send all that can arrive."
    slow = [card for card in situation.hand if -math.inf < situation.seconds_to_spare(card) < 0]
    if slow:
        text += f" {names(slow)} would be too late."
    return f"{text} Defending can't win it now." if situation.board.under_attack else text


def _for_push(advice: Advice) -> str:
    situation, priced = advice.situation, advice.priced
    if not priced or advice.threshold is None or advice.threshold > situation.elixir:
        return "A full bar wastes elixir, and you have no cheap troop to play."
    front, stopped = priced.push.front.name, percent(priced.stop_chance)
    if situation.lead < 0 and situation.crown_aversion < -STRONG_AVERSION:
        return "You are behind and time is short, so take the gamble."
    if situation.them.elixir.high < LOW_ELIXIR:
        return f"They are low on elixir: their chance to stop {front} is about {stopped}."
    if priced.stop_chance < LIKELY:
        return f"Their chance to stop {front} is only about {stopped}."
    return f"They may stop {front} (about {stopped}), but you have the elixir to follow up."


def _for_hold(advice: Advice) -> str:
    situation, priced, counter = advice.situation, advice.priced, advice.their_answer
    if situation.is_guarding or (situation.lead > 0 and situation.crown_aversion > STRONG_AVERSION):
        return "You are ahead and time is short, so let them make the first big move."
    if priced is None:
        return "Nothing in your hand can lead a push."
    front, stopped = priced.push.front.name, percent(priced.stop_chance)
    if situation.elixir < priced.payoff.cost:
        return f"You can't pay for {names(card for card, _ in priced.push.cards)} yet."
    if counter and situation.them.hand[counter] >= LIKELY and priced.stop_chance >= LIKELY:
        sure = situation.them.hand[counter] == 1
        return f"They {'' if sure else 'probably '}hold {counter.name} for your {front}."
    return f"They may stop {front} (about {stopped}), and then you would be short to defend."
