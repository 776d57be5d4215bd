"""/elixir track: change the saved match, check that it can be true, and only then save it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cogs.elixir.keypad import earlier_matches, keypad
from cogs.elixir.review import review_reply
from cogs.runtime.call import Call, precise_now
from cogs.runtime.reply import Reply
from cogs.shared.undo import changes_of, undoable
from db.royale import Matches
from solver.common.errors import Refusal
from solver.common.text import counted
from solver.royale.belief.match import Match
from solver.royale.belief.presses import Press, pressed

_NO_MATCH = "You are not tracking a match. Begin one with `/elixir track`."
_GONE = "That match is no longer tracked. Use `/elixir track` for the current one."


async def on_control(call: Call, match_id: int, page: str, options: Mapping[str, str]) -> Reply:
    """Serve one of the tracker's own controls."""
    if options.get("action") == "review":
        matches = Matches(call.db, call.user_id)
        if not (match := await matches.find(match_id)):
            raise Refusal(_GONE)
        return await _review(call, match, await matches.latest())
    play = f"ability {options['ability']}" if "ability" in options else options.get("play")
    button = Press(options.get("action", "show"), play, options.get("score"), options.get("clock"))
    return await track(call, button, match_id, int(page) if page else None)


async def look_back(call: Call, command: Press, number: int) -> Reply:
    """Review or delete one of the kept matches, of which the latest is number 1."""
    if replace(command, action=None) != Press() or command.action not in (None, "review", "end"):
        raise Refusal("With match, give only action:review or action:end.")
    latest = await Matches(call.db, call.user_id).latest()
    if number > len(latest):
        raise Refusal(f"I have {counted(len(latest), 'match', 'matches')} of yours with plays.")
    if command.action == "end":
        return await _forget(call, latest[number - 1])
    return await _review(call, latest[number - 1], latest)


async def track(
    call: Call, press: Press, match_id: int | None = None, page: int | None = None
) -> Reply:
    matches = Matches(call.db, call.user_id)
    time = precise_now()
    saved, latest = await matches.followed(), await matches.latest()
    if match_id is not None:
        _check_button(saved, match_id, press)
    if press == Press("review") and latest and not (saved and saved.started):
        return await _review(call, latest[0], latest)
    if saved is None and press.action in ("undo", "review", "end"):
        raise Refusal(_NO_MATCH)
    if saved and press.action == "end":
        return await _forget(call, saved)
    if saved and press.action == "undo" and not saved.checkpoints:
        saved, press = await _back_to_earlier_match(call), replace(press, action="show")

    match, reply = await call.run(_after_press, saved, press, time, page, latest)
    if saved and match.id != saved.id:
        # The tracker's own Undo button stands in for the usual one.
        async with undoable(call, "Began another tracked match") as begun:
            await matches.follow(match, begun.change.id)
    elif match != saved:
        await matches.save(match)
    return await _review(call, match, latest) if press.action == "review" else reply


def _after_press(
    saved: Match | None, press: Press, time: float, page: int | None, latest: Sequence[Match]
) -> tuple[Match, Reply]:
    """Runs in a worker. Making the keypad also refuses a match that cannot be true."""
    match = pressed(saved, press, time)
    return match, keypad(match, time, page, latest)


def _check_button(saved: Match | None, match_id: int, press: Press) -> None:
    if saved is None or saved.id != match_id:
        raise Refusal(_GONE)
    if press.action in ("start", "join") and saved.started is not None:
        raise Refusal(
            "That match's clock has already started, so nothing was changed. Use `/elixir track` "
            "to see it, or `/elixir track action:new` for another."
        )


async def _back_to_earlier_match(call: Call) -> Match | None:
    matches = Matches(call.db, call.user_id)
    if (change_id := await matches.begun_by()) is None:
        raise Refusal("There is nothing to undo in this match.")
    await changes_of(call).take_back(change_id)
    return await matches.followed()


async def _review(call: Call, match: Match, latest: Sequence[Match]) -> Reply:
    reply = await call.run(
        review_reply, match.history, None, chart=True, details=not call.on_discord
    )
    others = earlier_matches(latest, precise_now(), besides=match)
    return replace(reply, controls=[*reply.controls, *others])


async def _forget(call: Call, match: Match) -> Reply:
    async with undoable(call, "Deleted a tracked match") as change:
        await Matches(call.db, call.user_id).delete(match.id)
    return change.offered(Reply("Match forgotten", "Begin another with `/elixir track`."))
