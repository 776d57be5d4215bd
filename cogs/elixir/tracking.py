"""/elixir track: change the saved match, check that it can be true, and only then save it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from discord.utils import utcnow

from cogs.elixir import reviewing
from cogs.elixir.tracker import PRESS, tracker
from cogs.runtime.call import Call
from cogs.runtime.reply import Reply
from db.royale import Matches
from solver.common.errors import Refusal
from solver.royale.clock import REGULATION, Economy, Mode, parse_clock
from solver.royale.decks import parse_cards
from solver.royale.match import Match, parse_score

_NO_MATCH = "You are not tracking a match. Begin one with `/elixir track`."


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


def now() -> float:
    return utcnow().timestamp()


async def press(call: Call, match_id: int, page: str, options: Mapping[str, str]) -> Reply:
    """Serve one of the tracker's own controls."""
    play = f"ability {options['ability']}" if "ability" in options else options.get("play")
    change = Change(options.get("action", "show"), play, options.get("score"), options.get("clock"))
    return await track(call, change, match_id, int(page) if page else None)


async def track(
    call: Call, change: Change, match_id: int | None = None, page: int | None = None
) -> Reply:
    matches = Matches(call.db, call.user_id)
    # Quick presses take turns, so that none is lost, but each keeps the time when it came.
    pressed = now()
    async with call.app.turn((PRESS, call.user_id)):
        saved = await matches.get()
        if match_id is not None and (saved is None or saved.id != match_id):
            raise Refusal(
                "That match is no longer tracked. Use `/elixir track` for the current one."
            )
        if saved is None and change.action in ("undo", "review", "end"):
            raise Refusal(_NO_MATCH)
        if change.action == "end":
            await matches.delete()
            return Reply("Match forgotten", "Begin another with `/elixir track`.")

        match = _changed(_subject(saved, change, pressed), change, pressed)
        if change.action == "review":
            reply = await call.run(
                reviewing.report, match.history, None, chart=True, details=not call.on_discord
            )
        else:
            reply = await call.run(tracker, match, pressed, page)
        if match != saved:
            await matches.save(match)
        return reply


def _subject(saved: Match | None, change: Change, time: float) -> Match:
    """The saved match, or a fresh one that keeps nothing of it."""
    if saved is None or change.action == "new":
        begins_another = True
    elif change.action == "start":
        begins_another = saved.started is not None
    else:
        sets_up = bool(change.clock or change.deck or change.mode) or change == Change()
        begins_another = sets_up and saved.is_over(time)
    return saved if saved and not begins_another else Match(secrets.randbits(31))


def _changed(match: Match, change: Change, time: float) -> Match:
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
