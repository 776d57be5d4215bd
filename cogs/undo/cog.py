from discord.ext.commands import Cog

from cogs.runtime.call import Call, now
from cogs.runtime.commands import action, slash, timed
from cogs.runtime.reply import Action, Choice, Control, Menu, Question, Reply
from cogs.runtime.timed.call import TimedCall
from cogs.shared.undo import changes_of, undo_button
from db.undo import MAX_CHANGES, UNDO_DAYS, Blocked, Change, forget_expired
from solver.common.durations import span
from solver.common.errors import Refusal
from solver.common.text import listing, quote


class Undo(Cog):
    @slash("undo", private=True)
    async def undo(self, call: Call) -> Reply:
        """Take back your latest change that replaced or deleted something"""
        if not (standing := await _standing(call)):
            raise Refusal(
                f"There is nothing to take back. I keep your latest {MAX_CHANGES} changes for "
                f"{UNDO_DAYS} days. For a raid that you logged, use `/loot undo`."
            )
        return await self.take_back(call, standing[0].id)

    @action("undo change")
    async def take_back(self, call: Call, change: int | str) -> Reply:
        await call.acknowledge()
        try:
            done = await changes_of(call).take_back(int(change))
        except Blocked as blocked:
            others = [each for each in await _standing(call) if each.id != int(change)]
            raise Question(str(blocked), _menu_of(others)) from None
        reverse = done.reverse
        lines = [f"{reverse.label}, {_age(done.change)}." if reverse.is_undo else reverse.label]
        if done.set_beside:
            names = listing(map(quote, done.set_beside))
            lines.append(
                f"You have since saved another in its place, so it is back as {names}. "
                "Two copies of a village can be joined with `/troops merge`."
            )
        earlier = await _standing(call) if reverse.is_undo else []
        return Reply(
            "Taken back" if reverse.is_undo else "Done again",
            "\n".join(lines),
            controls=[undo_button(reverse), *_menu_of(earlier)],
            data={"undone" if reverse.is_undo else "redone": reverse.label},
        )

    @timed("forget old changes", every=3600)
    async def forget(self, call: TimedCall) -> None:
        await forget_expired(call.db, now())


async def _standing(call: Call) -> list[Change]:
    return [each for each in await changes_of(call).recent() if not each.is_undo]


def _menu_of(changes: list[Change]) -> list[Control]:
    choices = [Choice(each.label, str(each.id), _age(each)) for each in changes]
    pick = Action("undo change", replace=True)
    return [Menu("Take back another", pick, "change", choices)] if choices else []


def _age(change: Change) -> str:
    return f"{span(max(now() - change.at, 1))} ago"
