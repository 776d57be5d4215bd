from typing import Any

from discord.app_commands import Range, describe
from discord.ext.commands import Cog

from cogs.army import replies
from cogs.army.options import Options, ask
from cogs.runtime.call import Call
from cogs.runtime.commands import action, slash
from cogs.runtime.reply import Reply
from cogs.shared.saved_names import catalogue_names
from cogs.shared.village_choice import Space, TownHall, village_names
from solver.clans.army.choice import plan_army, plan_tradeoff
from solver.clans.army.solving.problem import NamedGoal
from solver.clans.army.styles.definition import FREE, war_styles
from solver.clans.army.tradeoff_chart import draw_tradeoff
from solver.common.errors import Refusal


async def _style_names(call: Call) -> list[str]:
    return [*war_styles(), FREE]


_SUGGEST = {"village": village_names, "style": _style_names, "catalogue": catalogue_names}
_DESCRIBE = describe(
    town_hall="A maxed village of this Town Hall, if it is not your own",
    village="One of your villages (default: the one in use)",
    style="Such as Dragons, or free for raw statistics (default: your readiest)",
    goal="What to make the most of (default: strength, which is hitpoints × damage)",
    alpha="In place of a goal: from 0, all damage, to 1, all hitpoints",
    rules="Your own rules, such as: no goblins, healer >= 1, 5 wall breaker >= giant",
    space="Camp space, if not the village's",
    catalogue="Use one of your own unit tables in place of a village",
    supers="Allow any two super troops, or none (default: those that you have boosted)",
)


class Army(Cog):
    @slash("army", example="town_hall:9 rules:no hogs", suggest=_SUGGEST)
    @_DESCRIBE
    async def army(
        self,
        call: Call,
        town_hall: TownHall | None = None,
        village: str | None = None,
        style: str | None = None,
        goal: NamedGoal | None = None,
        alpha: Range[float, 0.0, 1.0] | None = None,
        rules: str | None = None,
        space: Space | None = None,
        catalogue: str | None = None,
        supers: bool | None = None,
    ) -> Reply:
        """The best army for your village, with a link that copies it into the game"""
        options = Options(town_hall, village, style, goal, alpha, rules, space, catalogue, supers)
        # On Discord a named style is answered at once, and the others wait behind a button.
        asked = await ask(call, options, compare=not call.on_discord)
        return replies.army_reply(await call.solve(plan_army, asked.request), asked)

    @action("army style")
    async def among_styles(self, call: Call, **options: Any) -> Reply:
        asked = await ask(call, Options(**options), compare=True)
        return replies.army_reply(await call.solve(plan_army, asked.request), asked)

    @slash("tradeoff", example="town_hall:9 style:free", suggest=_SUGGEST)
    @_DESCRIBE
    async def tradeoff(
        self,
        call: Call,
        town_hall: TownHall | None = None,
        village: str | None = None,
        style: str | None = None,
        goal: NamedGoal | None = None,
        alpha: Range[float, 0.0, 1.0] | None = None,
        rules: str | None = None,
        space: Space | None = None,
        catalogue: str | None = None,
        supers: bool | None = None,
    ) -> Reply:
        """Every army that is the best for some balance of damage and hitpoints"""
        if goal == "cost":
            raise Refusal("A trade-off weighs damage against hitpoints. For cost, use `/army`.")
        options = Options(town_hall, village, style, goal, alpha, rules, space, catalogue, supers)
        asked = await ask(call, options)
        tradeoff = await call.solve(plan_tradeoff, asked.request)
        chart = await call.run(draw_tradeoff, tradeoff.spans)
        return replies.tradeoff_reply(tradeoff, asked, chart)

    @action("tradeoff pick")
    async def pick(self, call: Call, number: str, **options: Any) -> Reply:
        asked = await ask(call, Options(**options))
        tradeoff = await call.solve(plan_tradeoff, asked.request)
        if int(number) > len(tradeoff.spans):
            raise Refusal("Your village has changed since that chart. Run `/tradeoff` again.")
        return replies.picked_reply(tradeoff, asked, int(number) - 1)
