"""The advice in a player's words: what to do, from how much elixir, and one reason."""

import math

from cogs.elixir.words import amount, percent, with_details
from cogs.runtime.reply import Field, Reply
from solver.common.text import listing
from solver.royale.advice.policy import Advice, advise
from solver.royale.advice.pushes import Push
from solver.royale.advice.request import Request, Source, brief
from solver.royale.advice.situation import Board
from solver.royale.belief.match import Match
from solver.royale.data.cards import Card
from solver.royale.data.clock import show_clock
from solver.royale.testbeds.decisions import Action
from solver.royale.testbeds.lanes import Lane

# A lambda this far from 0 is the main reason for the advice.
STRONG_AVERSION = 0.3
LIKELY = 0.5
LOW_ELIXIR = 3


_NOTES = {
    Source.TRACKED_MATCH: "Read from your tracked match.",
    Source.ASSUMED_CLOCK: "I took it to be single elixir; set clock to change that.",
    Source.ASSUMED_ELIXIR: (
        "I took their elixir to be near yours; set their_elixir, or use `/elixir track`."
    ),
}


def advice_reply(
    request: Request, match: Match | None, my_deck: tuple[Card, ...], now: float, *, details: bool
) -> Reply:
    situation, crowns, sources = brief(request, match, my_deck, now)
    advice, notes = advise(situation), [_NOTES[source] for source in sources]
    state = (
        f"{show_clock(situation.time)}, score {crowns}. "
        f"You have {situation.elixir:g} elixir, and they have {amount(situation.them.elixir)}."
    )
    reply = Reply(
        _title(advice),
        _reason(advice),
        [Field("Threshold", _threshold(advice)), Field("Situation", "\n".join([state, *notes]))],
        footer="An estimate from our own model of card values. It does not see the board.",
        data=_data(advice),
    )
    return with_details(reply, "The figures", "\n".join(_figures(advice)), shown=details)


def _title(advice: Advice) -> str:
    if advice.action is Action.PUSH and advice.push:
        return f"Push: {_placement(advice.push.plan, advice.situation.board)}"
    if advice.action is Action.PROBE and advice.probe:
        return f"Probe: {advice.probe.name}, {_probe_lane(advice)} lane"
    return "Hold"


def _probe_lane(advice: Advice) -> Lane:
    board = advice.situation.board
    return board.their_attack or board.weak_tower or Lane.LEFT


def _placement(plan: Push, board: Board) -> str:
    if board == Board():
        return f"{listing(card.name for card, _ in plan.cards)}, either lane"
    lanes = dict.fromkeys(lane for _, lane in plan.cards)
    return "; ".join(
        f"{listing(card.name for card, its in plan.cards if its is lane)}, {lane} lane"
        for lane in lanes
    )


def _threshold(advice: Advice) -> str:
    if advice.threshold is None:
        return "No push pays just now, even from a full bar."
    least = f"{math.ceil(advice.threshold * 10 - 1e-6) / 10:g}"
    if advice.action is Action.PUSH or not advice.push:
        return f"Pushing pays from {least} elixir."
    return f"From {least} elixir, push {_placement(advice.push.plan, advice.situation.board)}."


def _reason(advice: Advice) -> str:
    situation, push, counter = advice.situation, advice.push, advice.counter
    if advice.action is Action.PROBE and advice.leaking:
        return "No push pays, and a full bar wastes elixir, so make a cheap play."
    if advice.action is Action.PROBE:
        return "It is too soon to push, and a cheap card may draw out their answer."
    if push is None:
        return "Nothing in your hand can lead a push."
    leader, stopped = push.plan.front.name, percent(push.stop_chance)
    if advice.action is Action.PUSH:
        if situation.lead < 0 and advice.crown_aversion < -STRONG_AVERSION:
            return "You are behind and time is short, so take the gamble."
        if situation.them.elixir.high < LOW_ELIXIR:
            return f"They are low on elixir: their chance to stop {leader} is about {stopped}."
        if push.stop_chance < LIKELY:
            return f"Their chance to stop {leader} is only about {stopped}."
        return f"They may stop {leader} (about {stopped}), but you have the elixir to follow up."
    if situation.board.their_attack:
        return f"Defend the {situation.board.their_attack} lane first, and push with what survives."
    if situation.lead > 0 and advice.crown_aversion > STRONG_AVERSION:
        return "You are ahead and time is short, so let them make the first big move."
    if situation.elixir < push.plan.split.cost:
        return f"You can't pay for {leader} yet."
    if counter and situation.them.hand[counter] >= LIKELY and push.stop_chance >= LIKELY:
        sure = situation.them.hand[counter] == 1
        return f"They {'' if sure else 'probably '}hold {counter.name} for your {leader}."
    return f"They may stop {leader} (about {stopped}), and then you would be short to defend."


def _figures(advice: Advice) -> list[str]:
    situation, scouting = advice.situation, advice.scouting
    values = ", ".join(f"{action} {value:+.1f}" for action, value in advice.values.items())
    source = "from the score and clock" if situation.caution is None else "as you set it"
    lines = [
        f"Worth in elixir: {values}.",
        f"Caution λ: {advice.crown_aversion:+.2f}, {source}. Risk measure: {situation.criterion}.",
    ]
    if advice.push:
        push, split = advice.push.payoff, advice.push.plan.split
        lines += [
            f"The push: cost {push.cost}, α {push.alpha:.2f}, β {push.beta:.1f}, "
            f"σ² {push.variance:.1f}, μ {push.mu:.2g}.",
            f"Lanes: the best split of {split.budget} elixir is worth {split.value:.1f} if "
            f"unanswered. At a shadow price of {split.shadow_price:.2f} for each elixir, no split "
            f"can pass {split.dual_bound:.1f}.",
        ]
    greedy, optimal = scouting.greedy, scouting.optimal
    if greedy.first and optimal.first and optimal.value > 0:
        rates = ", ".join(f"{name} {rate:.2f}" for name, rate in scouting.rates.items())
        lines += [
            f"Cards learned a second: {rates}.",
            f"Greedy probing opens with {greedy.first.name} and learns {greedy.value:.2f} cards. "
            f"The best order opens with {optimal.first.name} and learns {optimal.value:.2f}.",
        ]
    return lines


def _data(advice: Advice) -> dict[str, object]:
    played = list(advice.push.plan.cards) if advice.push and advice.action is Action.PUSH else []
    if advice.probe and advice.action is Action.PROBE:
        played = [(advice.probe, _probe_lane(advice))]
    split, scouting = advice.push.plan.split if advice.push else None, advice.scouting
    return {
        "action": advice.action.value,
        "cards": [card.key for card, _ in played],
        "lane": played[0][1].value if played else None,
        "lanes": {card.key: lane.value for card, lane in played},
        "threshold": advice.threshold,
        "reason": _reason(advice),
        "lambda": advice.crown_aversion,
        "values": {action.value: value for action, value in advice.values.items()},
        "their_elixir": list(advice.situation.them.elixir),
        "shadow_price": split and split.shadow_price,
        "dual_bound": split and split.dual_bound,
        "probing": {
            "cards_a_second": scouting.rates,
            "greedy": scouting.greedy.value,
            "optimal": scouting.optimal.value,
        },
    }
