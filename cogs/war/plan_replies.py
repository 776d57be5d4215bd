"""What /war plan says."""

from collections.abc import Collection, Sequence

from cogs.runtime.reply import Control, Field, Reply
from cogs.war.replies import newer_line, percent
from solver.clans.war.advice import Target, WarPlan
from solver.clans.war.state import War


def plan_reply(
    war: War,
    plan: WarPlan,
    lines: Sequence[str],
    mine: Collection[str] = (),
    controls: Sequence[Control] = (),
    *,
    last_call: bool = False,
) -> Reply:
    """The lines of the players whose tags are `mine` come first, and then `lines`."""
    ours, stars = war.ours.warriors, [made for made, _ in war.best_attacks()]

    def base(target: Target) -> str:
        held = f", on {stars[target.base]}★" if stars[target.base] else ""
        return f"{target.base + 1} (TH{war.theirs.warriors[target.base].town_hall}{held})"

    def who(target: Target) -> str:
        return f"{target.attacker + 1}. {ours[target.attacker].name}"

    def call_row(target: Target) -> str:
        pinned = ", pinned" if target.pinned else ""
        return f"{who(target)} → {base(target)} {percent(target.three_star_chance)}{pinned}"

    def waiting_row(target: Target) -> str:
        if last_call:
            return f"{who(target)}: base {base(target)}"
        return f"{who(target)} (base {target.base + 1} if you can't)"

    def own_line(place: int) -> str:
        for each in plan.targets:
            if each.attacker == place:
                return f"attack {base(each)}, {percent(each.three_star_chance)} for three stars"
        for each in plan.waiting:
            if each.attacker == place and last_call:
                return f"time is short, so attack {base(each)} once nobody else is on it"
            if each.attacker == place:
                return f"wait for the clean-up. If you can't, attack {base(each)}"
        return "nothing left to gain" if war.attacks_left(ours[place]) else "no attacks left"

    def data(targets: Sequence[Target]) -> list[dict[str, object]]:
        return [
            {
                "attacker": ours[each.attacker].tag,
                "base": each.base + 1,
                "three_star_chance": round(each.three_star_chance, 3),
                "pinned": each.pinned,
            }
            for each in sorted(targets, key=lambda target: ours[target.attacker].tag not in mine)
        ]

    own = [f"{each.name}: {own_line(at)}." for at, each in enumerate(ours) if each.tag in mine]
    outlook = f"With every attack used, expect {plan.expected_stars:.1f} of {3 * war.size} stars."
    if not plan.targets:
        outlook = f"No attack is left that can add to our {sum(stars)} stars."
    waiting = "Next, as soon as the base is free" if last_call else "Wait for the clean-up"
    sections = {
        "Attack now": "\n".join(map(call_row, plan.targets)),
        waiting: "\n".join(map(waiting_row, plan.waiting)),
    }
    return Reply(
        f"Plan against {war.theirs.name}",
        "\n".join(filter(None, [*own, outlook, *lines, newer_line(war)])),
        [Field(name, rows) for name, rows in sections.items() if rows],
        footer="Each percentage is our estimate of three stars.",
        controls=controls,
        data={
            "targets": data(plan.targets),
            "waiting": data(plan.waiting),
            "expected_stars": round(plan.expected_stars, 2),
        },
    )
