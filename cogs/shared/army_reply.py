"""A solved army as a reply: the part that /army, /tradeoff and /farm share."""

import math
from fractions import Fraction

from cogs.runtime.call import now
from cogs.runtime.reply import Action, Button, Choice, Control, Field, Reply
from cogs.shared.army_display import (
    army_data,
    copy_link,
    counted_lines,
    save_button,
    support_fields,
)
from cogs.shared.village_choice import Chosen
from solver.clans.army.fielding import Plan
from solver.clans.army.links import Army
from solver.clans.army.solving.problem import Goal, Number, Solution, plain_number
from solver.clans.army.styles.definition import FREE
from solver.clans.gamedata.upgradables import unit
from solver.clans.village.state import Village
from solver.common.durations import span

HOW_TO_ATTACK = "How to attack"
_GOALS = {
    "strength": "Strongest army",
    "damage": "Most damage",
    "hitpoints": "Most hitpoints",
    "cost": "Cheapest army",
}


def plan_reply(
    plan: Plan, source: Chosen | str, goal: Goal = "strength", *, brief: bool = False
) -> Reply:
    """`source` is the village, or a catalogue's name. `brief` puts the steps behind a button."""
    solution, style = plan.solution, plan.style
    chosen = source if isinstance(source, Chosen) else None
    town_hall = chosen.village.town_hall if chosen else None
    title = style.name if style else goal_name(goal)
    if chosen:
        title += f" for TH{chosen.village.true_town_hall}"

    fields = [Field(f"Troops ({solution.space} space)", counted_lines(solution.counts, ", "))]
    controls: list[Control] = []
    if plan.army:
        fields += support_fields(plan.army, plan.donation)
        controls += [copy_link(plan.army), save_button(plan.army, town_hall)]
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(plan.steps, 1))
    if steps and brief:
        # The button holds the words, so it describes this army whatever the village becomes.
        action = Action("army steps", {"title": title, "steps": steps}, anyone=True)
        controls.append(Button(HOW_TO_ATTACK, action))
    elif steps:
        fields.append(Field(HOW_TO_ATTACK, steps))

    footer = [source_label(source), totals(solution)]
    costs = {}
    if solution.troops[0][0].cost is not None:
        costs = {"cost": plain_number(solution.cost)}
        footer.append(f"costs {figure(solution.cost)}")
    return Reply(
        title,
        "\n".join(caveats(chosen, plan.army)) if chosen else "",
        fields,
        footer=" · ".join(footer),
        controls=controls,
        data={
            **(army_data(plan.army) if plan.army else {"spells": {}, "link": None}),
            **solution_data(solution),
            **costs,
            "value": plain_number(solution.value(goal)),
            "goal": goal if isinstance(goal, str) else "alpha",
            "style": style.name if style else FREE,
            "steps": plan.steps,
            "under_upgrade": _under_upgrade(chosen.village) if chosen else {},
            "town_hall": chosen.village.true_town_hall if chosen else None,
            "maxed": bool(chosen and not chosen.saved),
        },
    )


def caveats(chosen: Chosen, army: Army | None) -> list[str]:
    """Who is missing from the army, and what it assumes about the village."""
    village, heroes = chosen.village, army.heroes if army else ()
    has_assumed_item = any(village.assumed_items.intersection(h.equipment_ids) for h in heroes)
    if has_assumed_item and not chosen.saved:
        return [
            f"Assuming a maxed TH{village.town_hall} with every item, epics too, at the "
            "Blacksmith's cap. For your own levels: `/troops import`"
        ]
    lines = list(chosen.caveats)
    if away := _under_upgrade(village):
        backs = (f"{name} (back in {span(max(at - now(), 1))})" for name, at in away.items())
        lines.insert(0, f"Left out, under upgrade: {', '.join(backs)}.")
    return [*lines, chosen.item_caveat] if has_assumed_item else lines


def _under_upgrade(village: Village) -> dict[str, int]:
    """When each hero and pet is back, in Unix time."""
    upgraded = (unit(timer.id) for timer in village.timers)
    return {each.name: back for each in upgraded if (back := village.away_until(each))}


def style_choices(plan: Plan) -> list[Choice]:
    return [Choice(r.style, r.style, f"{percent(r.share)} of maxed") for r in plan.ranking]


def solution_data(solution: Solution) -> dict[str, object]:
    return {
        "troops": solution.counts,
        "space": solution.space,
        "hitpoints": plain_number(solution.hitpoints),
        "damage": plain_number(solution.damage),
    }


def source_label(source: Chosen | str) -> str:
    return source.label if isinstance(source, Chosen) else f"Catalogue {source}"


def totals(solution: Solution) -> str:
    return f"{figure(solution.hitpoints)} hitpoints · {figure(solution.damage)} damage/s"


def goal_name(goal: Goal) -> str:
    return f"Best at alpha {float(goal):g}" if isinstance(goal, Fraction) else _GOALS[goal]


def percent(share: float) -> str:
    """Rounded down, so that only a maxed army reads 100%."""
    return f"{math.floor(share * 100)}%"


def figure(number: Number) -> str:
    return f"{plain_number(round(Fraction(number), 2)):,}"
