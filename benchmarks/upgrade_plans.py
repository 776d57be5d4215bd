"""How near /plan's builders finish to the lower bound, beside the two rules of public planners.

python benchmarks/upgrade_plans.py ../shared/clans/samples [--held-out]

In the order of their names, every third export from the second was kept out of all tuning.
"""

import argparse
import json
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean

from solver.clans.gamedata.upgradables import MAX_TOWN_HALL, BuildingId, buildings
from solver.clans.upgrades.aim import aim_of
from solver.clans.upgrades.plan.chart import draw_plan
from solver.clans.upgrades.plan.dates import HeroDates
from solver.clans.upgrades.plan.formulation import formulate
from solver.clans.upgrades.plan.solution import make_plan
from solver.clans.upgrades.plan.wishes import Wishes
from solver.clans.upgrades.research import unit_worths
from solver.clans.upgrades.scheduling.hours import parse_hours
from solver.clans.upgrades.scheduling.problem import Problem
from solver.clans.upgrades.scheduling.timeline import Timeline
from solver.clans.village.export import read_export
from solver.clans.village.resources import Loot
from solver.clans.village.state import Built, Village, maxed
from solver.common.durations import DAY

KINDS_OF_DAY = ("7-23", "7-8, 12-13, 19-23", "19-23")
ENOUGH_DAYS = 60


def as_exported(path: Path) -> tuple[Village, int]:
    now = json.loads(path.read_bytes())["timestamp"]
    return read_export(path.read_bytes(), now).record.at(now)[0], now


def by_rule(problem: Problem, sign: int) -> int:
    """Whoever is free takes the shortest job that can start (sign 1), or the longest (-1)."""
    timeline = Timeline(problem)
    while numbers := timeline.open["builders"]:
        start, _, number = min(
            (timeline.earliest(n), sign * problem.jobs[n].seconds, n) for n in numbers
        )
        timeline.place(number, start)
    return timeline.finish("builders")


def gaps(village: Village, awake: str, now: int) -> tuple[float, list[float]]:
    """The bound in days, and how far above it /plan and each rule finish."""
    wishes = Wishes(parse_hours(awake))
    plan = make_plan(village, wishes, now)
    problem = formulate(village, wishes, unit_worths(aim_of(village), village), now).problem
    finishes = plan.finishes["builders"], by_rule(problem, 1), by_rule(problem, -1)
    length = plan.lower_bound - now
    return length / DAY, [max(each - plan.lower_bound, 0) / length for each in finishes]


def compare(paths: list[Path]) -> None:
    for awake in KINDS_OF_DAY:
        print(f"\nAwake {awake}\n{'Export':22}  Bound, days   /plan  Shortest   Longest")
        counted = []
        for path in paths:
            village, now = as_exported(path)
            days, above = gaps(village, awake, now)
            print(f"{path.stem[7:]:22} {days:12.1f}", *(f"{each:8.2%} " for each in above))
            if days >= ENOUGH_DAYS:
                counted.append((above[0], min(above[1:])))
        for name, figures in zip(
            ("/plan", "The better rule"), zip(*counted, strict=True), strict=True
        ):
            print(
                f"{name}, on {len(figures)} with {ENOUGH_DAYS} days or more: "
                f"{min(figures):.2%} to {max(figures):.2%}, mean {mean(figures):.2%}"
            )


def under_limits(paths: list[Path]) -> None:
    found: dict[str, list[float]] = {}
    for village, now in map(as_exported, paths):
        plain = Wishes(parse_hours("7-23"))
        free = make_plan(village, plain, now)
        limits = {
            "heroes up for the league": replace(plain, heroes_up=HeroDates(league=True)),
            "the income that the plan needs": replace(plain, income=free.needs),
            "half that income": replace(plain, income=free.needs * 0.5),
        }
        for name, wishes in limits.items() if free.lower_bound - now >= ENOUGH_DAYS * DAY else ():
            plan = make_plan(village, wishes, now)
            above = (plan.finishes["builders"] - plan.lower_bound) / (plan.lower_bound - now)
            found.setdefault(name, []).append(above)
    print("\nAwake 7-23 under a limit, from empty storages")
    for name, figures in found.items():
        print(f"With {name}: {min(figures):.2%} to {max(figures):.2%}")


def rushed(levels_of: int) -> Village:
    """The top Town Hall with every building placed, and all at the levels of a lower one."""
    rows = [
        Built(each.id, max(each.max_level(levels_of), 1), each.count(MAX_TOWN_HALL))
        for each in buildings().values()
        if each.count(MAX_TOWN_HALL) and each.id != BuildingId.TOWN_HALL and not each.at(1).parts
    ]
    return replace(maxed(levels_of), town_hall=MAX_TOWN_HALL, buildings=tuple(rows))


def speed() -> None:
    now, plain = 1_800_000_000, Wishes(parse_hours("7-23"))
    income = Loot(12_000_000, 12_000_000, 100_000)
    hardest = replace(plain, heroes_up=HeroDates(league=True), income=income, discount=20)
    draw_plan(make_plan(rushed(MAX_TOWN_HALL), plain, now).bookings, now, "UTC")
    print(f"\nA rushed TH{MAX_TOWN_HALL}, in CPU seconds with its chart")
    for levels_of in (13, 9, 3):
        village = rushed(levels_of)
        for name, wishes in (("by default", plain), ("with league, income and discount", hardest)):
            started = time.process_time()
            bookings = make_plan(village, wishes, now).bookings
            draw_plan(bookings, now, "UTC")
            seconds = time.process_time() - started
            print(f"TH{levels_of}'s levels, {len(bookings):,} jobs, {name}: {seconds:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder of export_*.json")
    parser.add_argument("--held-out", action="store_true", help="the exports kept out of tuning")
    options = parser.parse_args()
    paths = sorted(options.samples.glob("export_*.json"))
    paths = [path for n, path in enumerate(paths) if (n % 3 == 1) == options.held_out]
    compare(paths)
    under_limits(paths)
    speed()


if __name__ == "__main__":
    main()
