"""How closely the default /army follows what a player has invested in.

Each published army gets a village that is two Town Halls behind in everything but that army's
troops, spells, heroes, pets and items. The figure is the share of the army's housing that the
default army has in common with it, with supers on.

Usage: python benchmarks/army_choice.py [--held-out]. Every fourth army of the samples at ../shared
is held out: only --held-out reads them, and it prints only their means.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

from solver.clans.army.choice import Request, plan_army
from solver.clans.army.links import of_kind, read_link
from solver.clans.gamedata.upgradables import Kind, unit
from solver.clans.village.state import maxed

LOADOUTS = Path(__file__).parents[2] / "shared/clans/loadouts.csv"


def published(*, held_out):
    rows = csv.DictReader(LOADOUTS.read_text(encoding="utf-8").splitlines())
    chosen = (row for index, row in enumerate(rows) if (index % 4 == 3) == held_out)
    return [(int(row["town_hall"]), read_link(row["code"])) for row in chosen]


def invested_in(army, town_hall):
    top, behind = maxed(town_hall), dict(maxed(town_hall - 2).levels)
    carried = (each for h in army.heroes for each in (h.id, h.pet_id, *h.equipment_ids) if each)
    invested = {unit(each).researched_as.id for each in (*dict(army.own), *carried)}
    return top.with_levels({i: behind.get(i, 0) for i, _ in top.levels if i not in invested})


def overlap(army, plan):
    theirs, ours = (of_kind(each.own, Kind.TROOP) for each in (army, plan.army))
    common = sum(troop.housing * min(n, ours.get(troop, 0)) for troop, n in theirs.items())
    return common / sum(troop.housing * n for troop, n in theirs.items())


def scores(town_hall, army):
    """The default army's overlap, and the best that any choice of style could have had."""
    village = invested_in(army, town_hall)
    default = plan_army(Request(village, supers=True))
    others = (plan_army(Request(village, style=r.style, supers=True)) for r in default.ranking)
    return overlap(army, default), max(overlap(army, each) for each in others)


def main():
    held_out = "--held-out" in sys.argv
    groups = defaultdict(list)
    for town_hall, army in published(held_out=held_out):
        scored = scores(town_hall, army)
        groups["All"].append(scored)
        groups["TH10-17" if town_hall < 18 else "TH18"].append(scored)
    title = "Held-out armies" if held_out else "Tuning armies"
    print(f"{title:18}{'count':>6}{'default':>9}{'standard error':>16}{'closest style':>15}")
    for name, rows in groups.items():
        default, closest = zip(*rows, strict=True)
        error = stdev(default) / len(rows) ** 0.5
        print(f"{name:18}{len(rows):6}{mean(default):9.1%}{error:16.1%}{mean(closest):15.1%}")


if __name__ == "__main__":
    main()
