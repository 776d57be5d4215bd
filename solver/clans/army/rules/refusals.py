"""Say why rules cannot hold, and why a village cannot take a unit."""

from solver.clans.army.solving.conflicts import smallest_conflict
from solver.clans.army.solving.problem import Problem
from solver.clans.army.styles.definition import named
from solver.clans.gamedata.upgradables import MAX_SUPER_KINDS, Kind, Unit
from solver.clans.village.state import Village
from solver.clans.village.typed_levels import super_requirement
from solver.common.errors import Refusal
from solver.common.text import listing, quote


def conflict(problem: Problem, village: Village | None, space: str = "space") -> Refusal:
    """For a problem with no solution: quote the fewest rules that conflict."""
    rules = smallest_conflict(problem)
    if not rules:
        return Refusal(f"No mix of these units fills exactly {problem.space:,} space.")
    quoted = listing(dict.fromkeys(quote(rule.text, 120) for rule in rules))
    room = f"in {'exactly ' if problem.fill_exactly else ''}{problem.space:,} {space}"
    sentences = [
        f"The rule {quoted} cannot hold {room}."
        if len(rules) == 1
        else f"These rules cannot hold together {room}: {quoted}."
    ]
    if village:
        names = dict.fromkeys(name for rule in rules for name in rule.names)
        locked = [name for name in names if all(troop.name != name for troop in problem.troops)]
        sentences += [why_unavailable(named(name), village) for name in locked]
        if (
            sum(troop.is_super and troop.name in names for troop in problem.troops)
            > MAX_SUPER_KINDS
        ):
            sentences.append(f"The game allows {MAX_SUPER_KINDS} kinds of super troop at once.")
    return Refusal(" ".join(sentences))


def why_unavailable(wanted: Unit, village: Village) -> str:
    name = wanted.name
    if village.away_until(wanted) and village.level(wanted):
        return f"{name} is under upgrade."
    if wanted.is_super and village.level(wanted):
        return f"{name} is not boosted: set the supers option to True to allow it."
    if wanted.is_squad and village.level(wanted):
        return f"{name} is left out by the squads option."
    if wanted.is_super:
        return f"{name} is locked: it needs {super_requirement(wanted)}."
    if wanted.town_hall > village.town_hall:
        return f"{name} is locked until TH{wanted.town_hall}."
    if wanted.kind is Kind.EQUIPMENT:
        return f"This village has no {name}."
    return f"{name} is still locked in this village."
