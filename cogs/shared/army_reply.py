"""A solved army as a reply: the part that /army, /tradeoff and /farm share."""

import math
from fractions import Fraction

from cogs.runtime.reply import Choice, Control, Field, Reply
from cogs.shared.army_display import (
    army_data,
    copy_link,
    counted_lines,
    save_button,
    support_fields,
)
from cogs.shared.village_choice import Chosen
from solver.clans.army.choice import Plan
from solver.clans.army.solving.problem import Goal, Number, Solution, plain_number
from solver.clans.army.styles.definition import FREE

_GOALS = {
    "strength": "Strongest army",
    "damage": "Most damage",
    "hitpoints": "Most hitpoints",
    "cost": "Cheapest army",
}


def plan_reply(plan: Plan, source: Chosen | str, goal: Goal = "strength") -> Reply:
    solution, style = plan.solution, plan.style
    chosen = source if isinstance(source, Chosen) else None
    town_hall = chosen.village.town_hall if chosen else None
    fields = [Field(f"Troops ({solution.space} space)", counted_lines(solution.counts))]
    controls: list[Control] = []
    if plan.army:
        fields += support_fields(plan.army)
        controls += [copy_link(plan.army), save_button(plan.army, town_hall)]
    if style:
        steps = (f"{number}. {step}" for number, step in enumerate(style.attack, 1))
        fields.append(Field("How to attack", "\n".join(steps)))

    totals = [f"{figure(solution.hitpoints)} hitpoints", f"{figure(solution.damage)} damage/s"]
    costs = {"cost": plain_number(solution.cost)} if solution.troops[0][0].cost is not None else {}
    totals += [f"costs {figure(solution.cost)}"] * bool(costs)
    return Reply(
        (style.name if style else goal_name(goal)) + (f" for TH{town_hall}" if chosen else ""),
        chosen.assumption if chosen else "",
        fields,
        footer=" · ".join([chosen.label if chosen else f"Catalogue {source}", *totals]),
        controls=controls,
        data={
            **(army_data(plan.army) if plan.army else {"spells": {}, "link": None}),
            **solution_data(solution),
            **costs,
            "value": plain_number(solution.value(goal)),
            "goal": goal if isinstance(goal, str) else "alpha",
            "style": style.name if style else FREE,
            "town_hall": town_hall,
            "maxed": bool(chosen and not chosen.saved),
        },
    )


def style_choices(plan: Plan) -> list[Choice]:
    return [Choice(r.style, r.style, f"{percent(r.share)} of maxed") for r in plan.ranking]


def solution_data(solution: Solution) -> dict[str, object]:
    return {
        "troops": solution.counts,
        "space": solution.space,
        "hitpoints": plain_number(solution.hitpoints),
        "damage": plain_number(solution.damage),
    }


def goal_name(goal: Goal) -> str:
    return f"Best at alpha {float(goal):g}" if isinstance(goal, Fraction) else _GOALS[goal]


def percent(share: float) -> str:
    """Rounded down, so that only a maxed army reads 100%."""
    return f"{math.floor(share * 100)}%"


def figure(number: Number) -> str:
    return f"{plain_number(round(Fraction(number), 2)):,}"
