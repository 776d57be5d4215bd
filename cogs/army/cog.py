from typing import Any

from discord.app_commands import Range, describe
from discord.ext.commands import Cog

from cogs.army import replies
from cogs.army.options import Options, ask
from cogs.army.tradeoff import picked_reply, tradeoff_reply
from cogs.runtime.call import Call
from cogs.runtime.commands import action, slash
from cogs.runtime.reply import Field, Reply
from cogs.shared.army_reply import HOW_TO_ATTACK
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
    style="Such as Dragons, or free for raw statistics (default: your own, or your best)",
    goal="What to make the most of (default: strength, which is hitpoints × damage)",
    alpha="In place of a goal: from 0, all damage, to 1, all hitpoints",
    rules="Your own rules, such as: no goblins, healer >= 1, rage >= 3, no warden",
    space="Camp space to try, in place of the village's",
    catalogue="Use one of your own unit tables in place of a village",
    supers="True allows any two super troops, False none (default: those that you have boosted)",
    squads="False leaves out Squads",
    heroes="False leaves out heroes, pets and equipment, so that the link keeps yours",
    enemy="The Town Hall that you attack, for counting Lightning and Earthquake (default: yours)",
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
        squads: bool | None = None,
        heroes: bool | None = None,
        enemy: TownHall | None = None,
    ) -> Reply:
        """The best army for your village, with a link that copies it into the game"""
        aim = (town_hall, village, style, goal, alpha, rules, space, catalogue)
        return await _army(call, Options(*aim, supers, squads, heroes, enemy))

    @action("army style")
    async def in_another_style(self, call: Call, **options: Any) -> Reply:
        return await _army(call, Options(**options))

    @action("army adjust")
    async def with_another_rule(self, call: Call, rule: str, **options: Any) -> Reply:
        options["rules"] = "; ".join(filter(None, [options.get("rules"), rule]))
        return await _army(call, Options(**options))

    @action("army steps")
    async def show_steps(self, call: Call, title: str, steps: str) -> Reply:
        return Reply(title, fields=[Field(HOW_TO_ATTACK, steps)])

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
        squads: bool | None = None,
        heroes: bool | None = None,
        enemy: TownHall | None = None,
    ) -> Reply:
        """Every army that is the best for some balance of damage and hitpoints"""
        if goal == "cost":
            raise Refusal("A trade-off weighs damage against hitpoints. For cost, use `/army`.")
        aim = (town_hall, village, style, goal, alpha, rules, space, catalogue)
        asked = await ask(call, Options(*aim, supers, squads, heroes, enemy))
        armies = await call.solve(plan_tradeoff, asked.request)
        chart = await call.run(draw_tradeoff, armies.spans)
        return tradeoff_reply(armies, asked, chart)

    @action("tradeoff pick")
    async def pick(self, call: Call, number: str, **options: Any) -> Reply:
        asked = await ask(call, Options(**options))
        return picked_reply(await call.solve(plan_tradeoff, asked.request), asked, number)


async def _army(call: Call, options: Options) -> Reply:
    asked = await ask(call, options)
    plan = await call.solve(plan_army, asked.request)
    return replies.army_reply(plan, asked, call.on_discord)
