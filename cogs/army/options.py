"""From the options of /army and /tradeoff to a request for the solver."""

import asyncio
from dataclasses import asdict, dataclass
from fractions import Fraction

from cogs.runtime.call import Call
from cogs.runtime.reply import Action
from cogs.shared.village_choice import Chosen, choose_village
from db.catalogues import Catalogues
from solver.clans.army.choice import Request
from solver.clans.army.rules import parse_rules
from solver.clans.army.solving.problem import Goal, NamedGoal, Rule, Troop, every_troop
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


@dataclass(frozen=True)
class Asked:
    """A request, with what its reply needs to say where it came from."""

    options: Options
    request: Request
    # The village, or else the catalogue's name.
    source: Chosen | str

    def again(self, handler: str) -> Action:
        """Run `handler` on the same options, and the same village even after a switch."""
        options = asdict(self.options)
        if isinstance(self.source, Chosen) and self.source.saved:
            options["village"] = self.source.saved.name
        return Action(handler, options, replace=True)


async def ask(call: Call, options: Options, *, compare: bool = False) -> Asked:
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
    rules = await _rules(options, every_troop())
    request = Request(
        chosen.village, (), options.space, style, goal, rules, options.supers, compare
    )
    return Asked(options, request, chosen)


async def _rules(options: Options, troops: tuple[Troop, ...]) -> tuple[Rule, ...]:
    # Not in a worker, which would need a public acknowledgement before a typo could be refused.
    return await asyncio.to_thread(parse_rules, options.rules, troops) if options.rules else ()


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
    troops = catalogue.troops
    rules = await _rules(options, troops)
    return Asked(options, Request(None, troops, space, FREE, goal, rules), catalogue.name)
