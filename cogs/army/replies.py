"""What /army says."""

from collections.abc import Iterator
from dataclasses import replace

from cogs.army.options import Asked
from cogs.runtime.reply import Action, Ask, Button, Control, Menu, Reply
from cogs.shared.army_reply import figure, goal_name, percent, plan_reply, style_choices
from cogs.shared.village_choice import Chosen
from solver.clans.army.fielding import Plan
from solver.common.text import listing, shorten


def army_reply(plan: Plan, asked: Asked, brief: bool) -> Reply:
    reply = plan_reply(plan, asked.source, asked.request.goal, brief=brief)
    rules = [f"Rules: {shorten(asked.request.rules, 100)}"] if asked.request.rules else []
    return replace(
        reply,
        text="\n".join(filter(None, [*_reasons(plan, asked), reply.text])),
        footer=" · ".join([reply.footer, *rules]),
        controls=[*reply.controls, *_controls(plan, asked)],
        data={
            **reply.data,
            "styles": [each.style for each in plan.ranking],
            "readiness": {each.style: each.share for each in plan.ranking},
        },
    )


def _controls(plan: Plan, asked: Asked) -> Iterator[Control]:
    style = plan.style.name if plan.style else None
    # A new rule keeps the style on show, unless it leaves no such army.
    keeping = {"style": None, "preferred": style} if style else {}
    question = Ask("rule", "Add a rule, such as no healers or rage >= 3")
    yield Button("Adjust", asked.again("army adjust", **keeping), question)
    if asked.request.rules:
        yield Button("Clear rules", asked.again("army style", rules=None))
    saved = asked.source.saved if isinstance(asked.source, Chosen) else None
    if saved and style and style != saved.style:
        remember = Action("troops set", {"style": style, "village": saved.name})
        yield Button("Make this my army", remember)
    choices = style_choices(plan)
    if any(each.value != style for each in choices):
        yield Menu("Another style", asked.again("army style"), "style", choices)


def _reasons(plan: Plan, asked: Asked) -> Iterator[str]:
    request, source = asked.request, asked.source
    if plan.set_aside:
        yield f"{plan.set_aside} So this is the best of the others."
    if isinstance(source, Chosen) and source.saved:
        yield from _readiness(plan, source)
        supers = (t for t, _ in plan.solution.troops if t.is_super)
        if unboosted := [t.name for t in supers if t.unit_id not in source.village.boosted]:
            yield f"Boost {listing(unboosted)} first."
    if plan.style and plan.problem.rules and plan.problem.bend:
        yield "Your rules come first, so this departs from the usual mix."
    if not plan.style and request.village:
        yield "This goes by raw statistics alone, so few players would take it to war."
    if request.goal != "strength" or not plan.style:
        meaning = " (hitpoints × damage)" if request.goal == "strength" else ""
        yield f"{goal_name(request.goal)}: {figure(plan.solution.value(request.goal))}{meaning}"


def _readiness(plan: Plan, chosen: Chosen) -> Iterator[str]:
    if not (ready := plan.readiness):
        return
    sentence = f"Your {ready.style} {'are' if ready.style.endswith('s') else 'army is'}"
    sentence += f" {percent(ready.share)} of maxed"
    if ready.style == chosen.style:
        yield f"{sentence}. You chose this style."
    else:
        yield f"{sentence}: your best style." if ready in plan.ranking[:1] else f"{sentence}."
    if plan.readier and ready.style == chosen.style:
        yield f"You are much readier for {plan.readier.style}, at {percent(plan.readier.share)}."
