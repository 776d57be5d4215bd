"""/elixir track: change the saved match, check that it can be true, and only then save it."""

from collections.abc import Mapping

from discord.utils import utcnow

from cogs.elixir.keypad import PRESS, keypad
from cogs.elixir.review import review_reply
from cogs.runtime.call import Call
from cogs.runtime.reply import Reply
from db.royale import Matches
from solver.common.errors import Refusal
from solver.royale.belief.changes import Change, changed, subject_of

_NO_MATCH = "You are not tracking a match. Begin one with `/elixir track`."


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

        match = changed(subject_of(saved, change, pressed), change, pressed)
        if change.action == "review":
            reply = await call.run(
                review_reply, match.history, None, chart=True, details=not call.on_discord
            )
        else:
            reply = await call.run(keypad, match, pressed, page)
        if match != saved:
            await matches.save(match)
        return reply
