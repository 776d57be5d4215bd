"""How much of each published army's housing the closest style's army has in common with it."""

import csv
import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean

from solver.clans.army.choice import Request, plan_army
from solver.clans.army.solving.problem import every_troop
from solver.clans.army.styles.definition import FREE
from solver.clans.village.state import maxed

SAMPLES = Path(__file__).parents[2] / "shared/clans/army-links.json"
PUBLISHED = Path(__file__).parent / "data/published_armies.csv"
HOUSING = {troop.name: troop.housing for troop in every_troop()}


@cache
def armies(town_hall):
    """The army of every style on offer, readiest first, for a maxed village with supers on."""
    village = maxed(town_hall)
    styles = [each.style for each in plan_army(Request(village, supers=True)).ranking]
    return {
        style: plan_army(Request(village, style=style, supers=True)).solution.counts
        for style in (*styles, FREE)
    }


def overlap(published, ours):
    common = sum(HOUSING[name] * min(n, ours.get(name, 0)) for name, n in published.items())
    return common / sum(HOUSING[name] * n for name, n in published.items())


def published_sets():
    sets = defaultdict(list)
    if SAMPLES.exists():
        for row in json.loads(SAMPLES.read_text()):
            if row.get("town_hall"):
                sets["seen, reference links"].append((row["town_hall"], row["decoded"]["troops"]))
    else:
        print("Leaving out the reference links, which are not at ../shared")
    for row in csv.DictReader(PUBLISHED.read_text(encoding="utf-8").splitlines()):
        pairs = (item.split(" ", 1) for item in row["troops"].split("; "))
        army = (int(row["town_hall"]), {name: int(count) for count, name in pairs})
        age = "2026" if row["year"] == "2026" else "older or undated"
        sets[row["half"]].append(army)
        sets[f"{row['half']}, {age}"].append(army)
    return sets


def main():
    print(f"{'Published armies':32}{'count':>6}{'closest style':>15}{'bare model':>12}")
    for name, rows in sorted(published_sets().items()):
        closest = [
            max(overlap(army, ours) for style, ours in armies(hall).items() if style != FREE)
            for hall, army in rows
        ]
        bare = [overlap(army, armies(hall)[FREE]) for hall, army in rows]
        print(f"{name:32}{len(rows):6}{mean(closest):15.1%}{mean(bare):12.1%}")


if __name__ == "__main__":
    main()
