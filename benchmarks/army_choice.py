"""How closely the default /army follows what a player has invested in.

Each published army gets a village that is two Town Halls behind in everything but that army's
troops, spells, heroes, pets and items. The figure is the share of the army's housing that the
default army has in common with it, with supers on.

Usage: python benchmarks/army_choice.py [--held-out]. Every fourth army of the samples at ../shared
is held out: only --held-out scores them, and it prints only their means.
"""

import sys
from collections import defaultdict
from statistics import mean, stdev

from style_overlap import TOP_PLAYERS_TOWN_HALL, housing_shared, loadouts, troops, troops_tuned_on

from solver.clans.army.choice import plan_army
from solver.clans.army.request import Request
from solver.clans.gamedata.upgradables import unit
from solver.clans.village.state import maxed


def invested_in(army, town_hall):
    top, behind = maxed(town_hall), dict(maxed(town_hall - 2).levels)
    carried = (each for h in army.heroes for each in h.ids)
    invested = {unit(each).researched_as.id for each in (*dict(army.own), *carried)}
    return top.with_levels({i: behind.get(i, 0) for i, _ in top.levels if i not in invested})


def scores(town_hall, army):
    """The default army's overlap, and the best that any choice of style could have had."""
    village = invested_in(army, town_hall)
    default = plan_army(Request(village, supers=True))
    others = (plan_army(Request(village, style=r.style, supers=True)) for r in default.ranking)
    return housing_shared(army, default.army), max(housing_shared(army, p.army) for p in others)


def main():
    held_out = "--held-out" in sys.argv
    groups, seen = defaultdict(list), troops_tuned_on()
    for town_hall, army in loadouts(held_out=held_out):
        scored = scores(town_hall, army)
        groups["All"].append(scored)
        groups["TH10-17" if town_hall < TOP_PLAYERS_TOWN_HALL else "TH18"].append(scored)
        if troops(army) not in seen:
            groups["Unseen troops"].append(scored)
    title = "Held-out armies" if held_out else "Tuning armies"
    print(f"{title:18}{'count':>6}{'default':>9}{'standard error':>16}{'closest style':>15}")
    for name, rows in groups.items():
        default, closest = zip(*rows, strict=True)
        error = stdev(default) / len(rows) ** 0.5
        print(f"{name:18}{len(rows):6}{mean(default):9.1%}{error:16.1%}{mean(closest):15.1%}")


if __name__ == "__main__":
    main()
