from discord.ext.commands import Cog

from cogs.runtime.call import Call, now
from cogs.runtime.commands import action, slash, timed
from cogs.runtime.reply import Action, Choice, Control, Menu, Reply
from cogs.runtime.timed.call import TimedCall
from cogs.shared.undo import changes_of, undo_button
from db.undo import MAX_CHANGES, UNDO_DAYS, Change, forget_expired
from solver.common.durations import span
from solver.common.errors import Refusal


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
        reverse = await changes_of(call).take_back(int(change))
        controls: list[Control] = [undo_button(reverse)]
        if reverse.is_undo and (earlier := await _standing(call)):
            choices = [
                Choice(each.label, str(each.id), f"{span(max(now() - each.at, 1))} ago")
                for each in earlier
            ]
            pick = Action("undo change", replace=True)
            controls.append(Menu("Take back another", pick, "change", choices))
        return Reply(
            "Taken back" if reverse.is_undo else "Done again",
            reverse.label,
            controls=controls,
            data={"undone" if reverse.is_undo else "redone": reverse.label},
        )

    @timed("forget old changes", every=3600)
    async def forget(self, call: TimedCall) -> None:
        await forget_expired(call.db, now())


async def _standing(call: Call) -> list[Change]:
    return [each for each in await changes_of(call).recent() if not each.is_undo]
