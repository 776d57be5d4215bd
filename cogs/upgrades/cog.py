from discord.app_commands import Range
from discord.ext.commands import Cog

from cogs.runtime.call import Call, now
from cogs.runtime.commands import slash
from cogs.runtime.reply import Option, Reply
from cogs.shared.saved_names import army_names
from cogs.shared.village_choice import village_names, villages_of
from cogs.upgrades.replies import Part, advice_reply
from db.armies import Armies
from db.labels import name_key
from db.loot import LootLog
from solver.clans.army.styles.definition import style_names, war_styles
from solver.clans.gamedata.leagues import leagues
from solver.clans.upgrades.advice import Question, advise
from solver.clans.upgrades.aim import Farming, Saved, Wanted
from solver.clans.upgrades.ore_income import MOST_WARS
from solver.clans.upgrades.research import By
from solver.common.errors import Refusal
from solver.common.names import Names

_FARMING = {
    "farming": Farming("loot"),
    "farming dark": Farming("dark"),
    "farming collectors": Farming("collectors"),
}
_FARMING_NAMES = Names(
    "army",
    (
        (name.replace("farming", verb), f)
        for verb in ("farming", "farm")
        for name, f in _FARMING.items()
    ),
)


async def _army_choices(call: Call) -> list[str]:
    return list(dict.fromkeys([*_FARMING, *await army_names(call), *war_styles()]))


async def _league_names(call: Call) -> list[str]:
    return [each.name for each in leagues().values()]


class Upgrades(Cog):
    @slash(
        "upgrades",
        example="army:farming",
        private=True,
        suggest={"village": village_names, "army": _army_choices, "league": _league_names},
    )
    async def upgrades(
        self,
        call: Call,
        army: str | None = None,
        by: By = "time",
        show: Part | None = None,
        village: str | None = None,
        supers: bool | None = None,
        league: str | None = None,
        wars: Range[int, 0, MOST_WARS] | None = None,
    ) -> Reply:
        """What to research and build next, and why

        Args:
            army: The army to improve: farming, a style or a saved army (default: your own style)
            by: Rank research by its gain for the time (the default) or for the cost
            show: One part in full (default: a summary of all)
            village: One of your villages (default: the one in use)
            supers: Allow any two super troops, or none (default: those that you have boosted)
            league: For your daily ore: your league, such as Titan 25 (default: Unranked)
            wars: For your daily ore: the wars that you fight in a week (default: 2)
        """
        saved = await villages_of(call).find(village)
        wanted = None if army is None else await _wanted(call, army, saved.village.town_hall)
        # Not cached: an answer carries the level tables of all that it names.
        advice = await call.run(
            advise, saved.village, Question(wanted, by, supers, league, wars, saved.style)
        )
        options: dict[str, Option] = {"army": army, "village": saved.name, "supers": supers}
        options |= {"league": league, "wars": wars}
        ore = await LootLog(call.db, call.user_id, saved.id).ore_held() if show == "ore" else None
        return advice_reply(advice, saved, ore, by, show, now(), options)


async def _wanted(call: Call, typed: str, town_hall: int) -> Wanted:
    """The player's own name for an army outranks ours."""
    if name_key(typed) in map(name_key, await army_names(call)):
        own = await Armies(call.db, call.user_id).find(typed, prefer=town_hall)
        return Saved(own.name, own.army)
    if farming := _FARMING_NAMES.matches(typed):
        return farming[0]
    try:
        return style_names().find(typed)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Name a style, one of your saved armies, or farming.") from None
