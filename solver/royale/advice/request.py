"""Piece together a situation from what was typed and what was tracked."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from solver.royale.advice.situation import Board, Opponent, Situation
from solver.royale.belief.hand import believe_held
from solver.royale.belief.match import Match
from solver.royale.belief.review import review
from solver.royale.belief.timeline import History
from solver.royale.data.cards import HAND_SIZE, Card
from solver.royale.data.clock import FULL_BAR, REGULATION, Economy, Mode
from solver.royale.data.crowns import Crowns, lead_of
from solver.royale.data.interval import Interval
from solver.royale.reading.card_lists import parse_cards
from solver.royale.reading.clock_times import parse_clock
from solver.royale.reading.figures import parse_elixir, parse_score
from solver.royale.reading.play_lists import parse_plays
from solver.royale.testbeds.risk import Criterion

# With nothing known of their elixir, it is taken to be this close to mine.
EVEN_WITHIN = 2
UNSTATED_TIME = 60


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


class Source(Enum):
    """Where a part of the situation came from, if it was not typed."""

    TRACKED_MATCH = auto()
    ASSUMED_CLOCK = auto()
    ASSUMED_ELIXIR = auto()


class Briefing(NamedTuple):
    situation: Situation
    crowns: Crowns
    sources: list[Source]


def brief(request: Request, match: Match | None, my_deck: tuple[Card, ...], now: float) -> Briefing:
    hand = parse_cards(request.hand, HAND_SIZE, my_deck)
    if match and (request.them != Typed() or match.started is None or match.is_over(now)):
        match = None
    history = _history(request, match)
    sources = [Source.TRACKED_MATCH] if match else []

    last = history.plays[-1].time if history.plays else None
    if request.clock:
        time = parse_clock(request.clock, overtime=last is not None and last > REGULATION)
    elif match:
        time = match.time(now)
    elif last is not None:
        time = last
    else:
        time = UNSTATED_TIME
        sources.append(Source.ASSUMED_CLOCK)

    if match or history.plays:
        found = review(history, time)
        them = Opponent(found.elixir, found.hand.chances)
    else:
        near = Interval(
            max(0, request.elixir - EVEN_WITHIN), min(FULL_BAR, request.elixir + EVEN_WITHIN)
        )
        them = Opponent(near, believe_held((), history))
        if not request.them.elixir:
            sources.append(Source.ASSUMED_ELIXIR)
    if request.them.elixir:
        them = replace(them, elixir=parse_elixir(request.them.elixir))
    if request.them.hand:
        held = parse_cards(request.them.hand, HAND_SIZE, history.deck)
        them = replace(them, hand=believe_held(held, history))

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
    return Briefing(situation, crowns, sources)


def _history(request: Request, match: Match | None) -> History:
    history = match.history if match else History()
    if request.mode:
        history = replace(history, economy=Economy(Mode(request.mode)))
    if request.them.deck:
        history = replace(history, deck=parse_cards(request.them.deck))
    if request.them.plays:
        history = replace(history, plays=parse_plays(request.them.plays, history.deck))
    return history
