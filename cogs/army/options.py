"""From the options of /army and /tradeoff to a request for the solver."""

from dataclasses import dataclass
from fractions import Fraction

from cogs.runtime.call import Call
from cogs.runtime.reply import Action, Option
from cogs.shared.village_choice import Chosen, choose_village
from db.catalogues import Catalogues
from solver.clans.army.request import Request
from solver.clans.army.solving.problem import Goal, NamedGoal
from solver.clans.army.styles.definition import FREE, style_names
from solver.clans.village.state import maxed
from solver.common.errors import Refusal
from solver.common.text import quote


@dataclass(frozen=True)
class Options:
    town_hall: int | None = None
    village: str | None = None
    style: str | None = None
    goal: NamedGoal | None = None
    alpha: float | None = None
    rules: str | None = None
    space: int | None = None
    catalogue: str | None = None
    supers: bool | None = None
    squads: bool | None = None
    heroes: bool | None = None
    enemy: int | None = None
    # Set by the Adjust button: the style to keep to, in place of the village's own.
    preferred: str | None = None


@dataclass(frozen=True)
class Asked:
    """A request, with what its reply needs to say where it came from."""

    options: Options
    request: Request
    # The village, or else the catalogue's name.
    source: Chosen | str

    def again(self, handler: str, **changes: Option) -> Action:
        """Run `handler` on the same options, and the same village even after a switch."""
        options = vars(self.options) | changes
        if isinstance(self.source, Chosen) and self.source.saved:
            options |= {"village": self.source.saved.name, "town_hall": None}
        return Action(handler, options, replace=True)


async def ask(call: Call, options: Options) -> Asked:
    style = None if options.style is None else style_names().find(options.style)
    goal = _goal(options)
    if options.catalogue is not None:
        return await _over_catalogue(call, options, options.catalogue, style, goal)
    if goal == "cost":
        raise Refusal(
            "Training is free in today's game, so the goal cost needs a catalogue with costs. "
            "Add one with `/catalogue import`."
        )
    chosen = await choose_village(call, options.village, options.town_hall)
    request = Request(
        chosen.village,
        space=options.space,
        style=style,
        goal=goal,
        rules=options.rules or "",
        supers=options.supers,
        squads=options.squads is not False,
        heroes=options.heroes is not False,
        enemy=options.enemy,
        preferred=options.preferred or chosen.style,
    )
    return Asked(options, request, chosen)


def _goal(options: Options) -> Goal:
    if options.alpha is None:
        return options.goal or "strength"
    if options.goal:
        raise Refusal("Give a goal or an alpha, not both: alpha is a goal of its own.")
    return Fraction(str(options.alpha))


async def _over_catalogue(
    call: Call, options: Options, name: str, style: str | None, goal: Goal
) -> Asked:
    if options.village is not None or style not in (None, FREE):
        raise Refusal("A catalogue is solved with no village and no style. Leave those out.")
    catalogue = await Catalogues(call.db, call.user_id).find(name)
    space = options.space or (options.town_hall and maxed(options.town_hall).space)
    if not space:
        raise Refusal("A catalogue needs your camp space, as in `/army catalogue:old space:200`.")
    if goal == "cost" and catalogue.troops[0].cost is None:
        raise Refusal(f"The catalogue {quote(catalogue.name)} has no cost column.")
    request = Request(None, catalogue.troops, space, FREE, goal, options.rules or "")
    return Asked(options, request, catalogue.name)
