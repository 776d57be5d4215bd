"""What a spectator can do to the match that they are following."""

import secrets
from dataclasses import dataclass, replace

from solver.royale.belief.match import Match
from solver.royale.data.clock import REGULATION, Economy, Mode
from solver.royale.reading.card_lists import parse_cards
from solver.royale.reading.clock_times import parse_clock
from solver.royale.reading.figures import parse_score


@dataclass(frozen=True)
class Change:
    """The command's options. None leaves a thing as it is."""

    action: str | None = None
    play: str | None = None
    score: str | None = None
    clock: str | None = None
    deck: str | None = None
    mode: str | None = None
    slack: float | None = None
    missed: int | None = None


def subject_of(saved: Match | None, change: Change, time: float) -> Match:
    """The saved match, or a fresh one that keeps nothing of it."""
    if saved is None or change.action == "new":
        begins_another = True
    elif change.action == "start":
        begins_another = saved.started is not None
    else:
        sets_up = bool(change.clock or change.deck or change.mode) or change == Change()
        begins_another = sets_up and saved.is_over(time)
    return saved if saved and not begins_another else Match(secrets.randbits(31))


def changed(match: Match, change: Change, time: float) -> Match:
    history = match.history
    history = replace(
        history,
        deck=parse_cards(change.deck) if change.deck else history.deck,
        economy=Economy(Mode(change.mode)) if change.mode else history.economy,
        slack=history.slack if change.slack is None else change.slack,
        missed=history.missed + (change.action == "missed")
        if change.missed is None
        else change.missed,
    )
    match = replace(match, history=history)
    if change.action == "undo":
        match = match.without_last_play()
    if change.clock is not None:
        overtime = bool(history.plays) and history.plays[-1].time > REGULATION
        match = match.with_clock(parse_clock(change.clock, overtime=overtime), time)
    elif change.action == "start":
        match = match.with_clock(0, time)
    if change.score is not None:
        match = replace(match, crowns=parse_score(change.score))
    return match if change.play is None else match.with_play(change.play, time)
