"""What /army and /tradeoff say."""

from collections.abc import Iterator
from dataclasses import replace

from cogs.army.options import Asked
from cogs.runtime.discord.message import menu_pages
from cogs.runtime.reply import Button, Choice, Control, Field, Menu, Picture, Reply
from cogs.shared.army_display import (
    copy_link,
    counted_lines,
)
from cogs.shared.army_reply import (
    figure,
    goal_name,
    percent,
    plan_reply,
    solution_data,
    style_choices,
)
from cogs.shared.village_choice import Chosen
from solver.clans.army.choice import Plan, Tradeoff
from solver.clans.army.solving.frontier import Span
from solver.clans.army.solving.problem import Goal, Solution
from solver.clans.army.styles.definition import FREE
from solver.common.text import counted


def army_reply(plan: Plan, asked: Asked) -> Reply:
    reply = plan_reply(plan, asked.source, asked.request.goal)
    controls = list(reply.controls)
    pick = asked.again("army style")
    choices = style_choices(plan)
    if any(not plan.style or each.value != plan.style.name for each in choices):
        controls.append(Menu("Another style", pick, "style", choices))
    elif asked.request.village and not choices:
        controls.append(Button("Other styles", pick))
    return replace(
        reply,
        text="\n".join(filter(None, [*_reasons(plan, asked), reply.text])),
        controls=controls,
        data={
            **reply.data,
            "styles": [each.style for each in plan.ranking],
            "readiness": {each.style: each.share for each in plan.ranking},
        },
    )


def _reasons(plan: Plan, asked: Asked) -> Iterator[str]:
    request, source = asked.request, asked.source
    style = plan.style.name if plan.style else ""
    ready = next((each for each in plan.ranking if each.style == style), None)
    if ready and isinstance(source, Chosen) and source.saved:
        best = ", your readiest style" * (ready is plan.ranking[0])
        verb = "are" if style.endswith("s") else "army is"
        yield f"Your {style} {verb} {percent(ready.share)} of maxed{best}."
    if style and request.rules and plan.problem.bend:
        yield "Your rules come first, so this departs from the usual mix."
    if not style and request.village:
        yield "This goes by raw statistics alone, so few players would take it to war."
    if request.goal != "strength" or not style:
        value = figure(plan.solution.value(request.goal))
        yield f"{goal_name(request.goal)}: {value}" + _goal_unit(request.goal)


def tradeoff_reply(tradeoff: Tradeoff, asked: Asked, chart: bytes) -> Reply:
    spans, first = tradeoff.spans, tradeoff.plans[0]
    source = asked.source
    opening = (
        "One army is the best however you weigh damage against hitpoints."
        if len(spans) == 1
        else "From most damage (α 0) to most hitpoints (α 1). Pick one for its link."
    )
    lines = [
        f"{number}. {_range(span)}: {counted_lines(span.solution.counts, ', ')}"
        for number, span in enumerate(spans, 1)
    ]
    choices = [
        Choice(f"{number}. {_range(span)}", str(number), _totals(span.solution))
        for number, span in enumerate(spans, 1)
    ]
    # A message holds five rows, one of them for the link.
    pages = menu_pages(choices)[:4]
    pick = replace(asked.again("tradeoff pick"), replace=False)
    controls: list[Control] = [
        Menu(f"Get army {page[0].value} to {page[-1].value}", pick, "number", page)
        for page in pages
    ]
    notes = [opening, source.assumption if isinstance(source, Chosen) else ""]
    if len(spans) == 1 and first.style:
        notes.append("A style leaves little to trade. For the whole range: `/tradeoff style:free`")
    if asked.options.goal or asked.options.alpha is not None:
        goal = asked.request.goal
        best = max(range(len(spans)), key=lambda index: spans[index].solution.value(goal))
        notes.append(f"For your goal, the best of these is number {best + 1}.")
        controls += [copy_link(army) for army in [tradeoff.plans[best].army] if army]
    armies = [
        {
            "alpha_from": float(span.alpha_from),
            "alpha_to": float(span.alpha_to),
            **solution_data(span.solution),
            "link": plan.army.link if plan.army else None,
        }
        for span, plan in zip(spans, tradeoff.plans, strict=True)
    ]
    subject = first.style.name if first.style else "Trade-off"
    alt = f"Each troop's camp space by alpha, and damage against hitpoints, of {len(spans)} armies."
    return Reply(
        f"{subject}: {counted(len(spans), 'army', 'armies')}",
        "\n".join(filter(None, notes)),
        [Field("Armies by alpha (α)", "\n".join(lines))],
        footer=source.label if isinstance(source, Chosen) else f"Catalogue {source}",
        picture=Picture("tradeoff.png", chart, alt),
        controls=controls,
        data={"armies": armies, "style": first.style.name if first.style else FREE},
    )


def picked_reply(tradeoff: Tradeoff, asked: Asked, index: int) -> Reply:
    span = tradeoff.spans[index]
    reply = plan_reply(tradeoff.plans[index], asked.source, (span.alpha_from + span.alpha_to) / 2)
    return replace(reply, title=f"Army {index + 1}, for {_range(span)}")


def _goal_unit(goal: Goal) -> str:
    return " (hitpoints × damage)" if goal == "strength" else ""


def _range(span: Span) -> str:
    return "α " + "–".join(f"{round(float(end), 4):g}" for end in (span.alpha_from, span.alpha_to))


def _totals(solution: Solution) -> str:
    return f"{figure(solution.hitpoints)} hitpoints, {figure(solution.damage)} damage/s"
