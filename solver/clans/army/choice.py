"""From what a player asks for to the army that answers it. These are the workers' entry points."""

from dataclasses import dataclass, replace

from solver.clans.army.links import Army
from solver.clans.army.readiness import Readiness, rank_styles
from solver.clans.army.solving.conflicts import smallest_conflict
from solver.clans.army.solving.formulation import is_feasible
from solver.clans.army.solving.frontier import Span, frontier
from solver.clans.army.solving.objectives import best_army
from solver.clans.army.solving.problem import Goal, Problem, Rule, Solution, Troop, roster
from solver.clans.army.style_bounds import Shaped, shape
from solver.clans.army.styles.definition import FREE, Style, war_styles
from solver.clans.army.support import equip, troop_counts
from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import MAX_SUPER_KINDS, Kind, Unit
from solver.clans.village.state import Village
from solver.clans.village.typed_levels import super_requirement
from solver.common.errors import Refusal
from solver.common.text import listing, quote


@dataclass(frozen=True)
class Request:
    """Either a village or a catalogue, and what is wanted of it."""

    village: Village | None = None
    catalogue: tuple[Troop, ...] = ()
    space: int | None = None
    # None asks for the style that the village is readiest for.
    style: str | None = None
    goal: Goal = "strength"
    rules: tuple[Rule, ...] = ()
    supers: bool | None = None
    # Rank the styles even though one is named.
    compare: bool = False


@dataclass(frozen=True)
class Plan:
    problem: Problem
    solution: Solution
    # None where a catalogue's units are not the game's, so that there can be no link.
    army: Army | None
    style: Style | None = None
    ranking: tuple[Readiness, ...] = ()


@dataclass(frozen=True)
class Tradeoff:
    spans: tuple[Span, ...]
    plans: tuple[Plan, ...]


def plan_army(request: Request) -> Plan:
    village = request.village
    troops = roster(village, request.supers) if village else request.catalogue
    if not troops:
        raise Refusal("This village has no troops. Add some with `/troops set levels:archer 1`.")
    space = request.space or (village.space if village else 0)
    bare = Problem(troops, space, request.goal == "cost", request.rules)
    if not village:
        return _unstyled(bare, request)

    ranking: tuple[Readiness, ...] = ()
    if request.compare or not request.style:
        ranking = rank_styles(war_styles().values(), village, request.supers, request.space)
    if request.style == FREE:
        chosen = None
    elif request.style:
        chosen = _named(war_styles()[request.style], village, bare, request)
    else:
        chosen = _readiest(ranking, village, bare, request)
    if not chosen:
        return replace(_unstyled(bare, request), ranking=ranking)
    style, shaped = chosen
    army = equip(shaped.solution, style, village)
    return Plan(shaped.problem, shaped.solution, army, style, ranking)


def plan_tradeoff(request: Request) -> Tradeoff:
    plan = plan_army(request)
    spans = frontier(plan.problem)
    plans = (
        replace(plan, solution=each.solution, army=_army(each.solution, plan.style, request))
        for each in spans
    )
    return Tradeoff(spans, tuple(plans))


def _unstyled(bare: Problem, request: Request) -> Plan:
    solution = best_army(bare, request.goal)
    if not solution:
        raise _conflict(bare, request)
    if not solution.troops:
        cause = "under these rules" if request.rules else "and adds to that goal"
        raise Refusal(f"No troop fits in {bare.space:,} space {cause}.")
    return Plan(bare, solution, _army(solution, None, request))


def _army(solution: Solution, style: Style | None, request: Request) -> Army | None:
    if request.village:
        return equip(solution, style, request.village)
    troops = troop_counts(solution)
    return Army(troops) if troops else None


def _named(style: Style, village: Village, bare: Problem, request: Request) -> tuple[Style, Shaped]:
    check_can_field(style, village, bare.troops)
    if shaped := shape(style, village.town_hall, bare.troops, bare.space, bare.rules, request.goal):
        return style, shaped
    if not bare.rules:
        raise Refusal(f"{bare.space:,} space is too little for {style.name}.")
    if not is_feasible(bare):
        raise _conflict(bare, request)
    raise Refusal(f"Your rules leave no room for the main troops of {style.name}. Drop the style.")


def check_can_field(style: Style, village: Village, troops: tuple[Troop, ...]) -> None:
    """Refuse a style whose main troops or spell the village lacks, saying which."""
    trained = {troop.name for troop in troops}
    lacking = [
        unit_names(Kind.TROOP).find((role.fallback or role.troops)[0])
        for role in style.roles.values()
        if role.required and trained.isdisjoint(role.troops + role.fallback)
    ]
    if lacking := [*lacking, *filter(None, [style.spell_lacking(village)])]:
        reasons = (_why_unavailable(each, village) for each in lacking)
        raise Refusal(" ".join([f"This village cannot field {style.name}.", *reasons]))


def _readiest(
    ranking: tuple[Readiness, ...], village: Village, bare: Problem, request: Request
) -> tuple[Style, Shaped] | None:
    """The readiest style, counting it against a style by how far the player's rules bend it."""
    chosen, least_loss = None, float("inf")
    for ready in ranking:
        if 1 - ready.share >= least_loss:
            break
        style = war_styles()[ready.style]
        shaped = shape(style, village.town_hall, bare.troops, bare.space, bare.rules, request.goal)
        if shaped:
            loss = 1 - ready.share + (shaped.problem.bend / bare.space if bare.rules else 0)
            if loss < least_loss:
                chosen, least_loss = (style, shaped), loss
    return chosen


def _conflict(bare: Problem, request: Request) -> Refusal:
    rules = smallest_conflict(bare)
    if not rules:
        return Refusal(f"No mix of these units fills exactly {bare.space:,} space.")
    quoted = listing(quote(rule.text, 120) for rule in rules)
    room = f"in {'exactly ' * bare.fill_exactly}{bare.space:,} space"
    sentences = [
        f"The rule {quoted} cannot hold {room}."
        if len(rules) == 1
        else f"These rules cannot hold together {room}: {quoted}."
    ]
    if village := request.village:
        named = dict.fromkeys(name for rule in rules for name in rule.names)
        locked = [name for name in named if all(troop.name != name for troop in bare.troops)]
        sentences += [_why_unavailable(unit_names(Kind.TROOP).find(n), village) for n in locked]
        if sum(troop.is_super and troop.name in named for troop in bare.troops) > MAX_SUPER_KINDS:
            sentences.append(f"The game allows {MAX_SUPER_KINDS} kinds of super troop at once.")
    return Refusal(" ".join(sentences))


def _why_unavailable(troop: Unit, village: Village) -> str:
    if troop.is_super and village.level(troop):
        return f"{troop.name} is not boosted: turn on the supers option to allow it."
    if troop.is_super:
        return f"{troop.name} is locked: it needs {super_requirement(troop)}."
    if troop.town_hall > village.town_hall:
        return f"{troop.name} is locked until TH{troop.town_hall}."
    return f"{troop.name} is still locked in this village."
