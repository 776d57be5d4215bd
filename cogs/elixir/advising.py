"""/elixir advise: piece together the situation from what was typed and tracked, in a worker."""

import re
from dataclasses import dataclass, replace

from cogs.elixir.advice import advice_reply
from cogs.runtime.reply import Reply
from solver.common.errors import Refusal
from solver.common.text import quote
from solver.royale.cards import HAND_SIZE, Card
from solver.royale.clock import FULL_BAR, REGULATION, Economy, Mode, parse_clock
from solver.royale.decks import parse_cards
from solver.royale.elixir import History
from solver.royale.hand import believe_held
from solver.royale.match import Crowns, Match, lead_of, parse_score
from solver.royale.plans import Opponent, Situation
from solver.royale.plays import parse_plays
from solver.royale.policy import advise
from solver.royale.review import review
from solver.royale.risk import Criterion
from solver.royale.values import Board
from solver.royale.zone import Interval

# With nothing known of their elixir, it is taken to be this close to mine.
EVEN_WITHIN = 2
UNSTATED_TIME = 60
_NUMBER = r"(\d{1,2}(?:[.,]\d+)?)"


@dataclass(frozen=True)
class Typed:
    """What the user said about the opponent."""

    elixir: str | None = None
    hand: str | None = None
    plays: str | None = None
    deck: str | None = None


@dataclass(frozen=True)
class Request:
    elixir: float
    hand: str
    score: str | None
    clock: str | None
    them: Typed
    board: Board
    mode: str | None
    criterion: Criterion
    caution: float | None
    details: bool


def answer(request: Request, match: Match | None, my_deck: tuple[Card, ...], now: float) -> Reply:
    hand = parse_cards(request.hand, HAND_SIZE, my_deck)
    if match and (request.them != Typed() or match.started is None or match.is_over(now)):
        match = None
    history = _history(request, match)
    notes = ["Read from your tracked match."] if match else []

    last = history.plays[-1].time if history.plays else None
    if request.clock:
        time = parse_clock(request.clock, overtime=last is not None and last > REGULATION)
    elif match:
        time = match.time(now)
    elif last is not None:
        time = last
    else:
        time = UNSTATED_TIME
        notes.append("I took it to be single elixir; set clock to change that.")

    if match or history.plays:
        found = review(history, time)
        them = Opponent(found.elixir, found.hand.chances)
    else:
        near = Interval(
            max(0, request.elixir - EVEN_WITHIN), min(FULL_BAR, request.elixir + EVEN_WITHIN)
        )
        them = Opponent(near, believe_held((), history.deck))
        if not request.them.elixir:
            notes.append(
                "I took their elixir to be near yours; set their_elixir, or use `/elixir track`."
            )
    if request.them.elixir:
        them = replace(them, elixir=_parse_elixir(request.them.elixir))
    if request.them.hand:
        held = parse_cards(request.them.hand, HAND_SIZE, history.deck)
        them = replace(them, hand=believe_held(held, history.deck, history.plays))

    crowns = parse_score(request.score) if request.score else match.crowns if match else Crowns()
    situation = Situation(
        request.elixir,
        hand,
        them,
        time,
        lead_of(crowns, time),
        request.board,
        history.economy,
        request.criterion,
        request.caution,
    )
    return advice_reply(advise(situation), crowns, notes, details=request.details)


def _history(request: Request, match: Match | None) -> History:
    history = match.history if match else History()
    if request.mode:
        history = replace(history, economy=Economy(Mode(request.mode)))
    if request.them.deck:
        history = replace(history, deck=parse_cards(request.them.deck))
    if request.them.plays:
        history = replace(history, plays=parse_plays(request.them.plays, history.deck))
    return history


def _parse_elixir(typed: str) -> Interval:
    match = re.fullmatch(
        rf"{_NUMBER}(?: ?(?:[-–—]|to|\.\.) ?{_NUMBER})?", " ".join(typed.lower().split())
    )
    ends = [float(end.replace(",", ".")) for end in match.groups() if end] if match else []
    if not ends or max(ends) > FULL_BAR:
        raise Refusal(f"I can't use {quote(typed)} as their elixir. Give 0 to 10, like 4 or 3-5.")
    return Interval(min(ends), max(ends))
