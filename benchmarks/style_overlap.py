"""Coverage: whether some style comes close to each published army.

For each army, take the style whose army has the most housing in common with it, for a maxed village
with supers on. That style is picked after seeing the army, so this measures the range of the
styles, and not what a player gets by default: army_choice.py measures that.

Usage: python benchmarks/style_overlap.py [--held-out]. Every fourth army of the samples at
../shared is held out: only --held-out scores them, and it prints only their means.
"""

import csv
import json
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean

from solver.clans.army.choice import plan_army
from solver.clans.army.links import Army, of_kind, read_link
from solver.clans.army.request import Request
from solver.clans.army.styles.definition import FREE, named
from solver.clans.gamedata.upgradables import Kind
from solver.clans.village.state import maxed

SAMPLES = Path(__file__).parents[2] / "shared/clans"
COLLECTED = Path(__file__).parent / "data/published_armies.csv"
# The samples have many more armies from here up, and these are more alike.
TOP_PLAYERS_TOWN_HALL = 18


def rows_of(path):
    return csv.DictReader(path.read_text(encoding="utf-8").splitlines())


def loadouts(*, held_out):
    rows = enumerate(rows_of(SAMPLES / "loadouts.csv"))
    chosen = (row for index, row in rows if (index % 4 == 3) == held_out)
    return [(int(row["town_hall"]), read_link(row["code"])) for row in chosen]


def collected():
    for row in rows_of(COLLECTED):
        pairs = (item.split(" ", 1) for item in row["troops"].split("; "))
        yield int(row["town_hall"]), Army(tuple((named(name).id, int(n)) for n, name in pairs))


def troops(army):
    return frozenset(of_kind(army.own, Kind.TROOP).items())


def troops_tuned_on():
    """Those of every army that the styles were written from. The sources share some armies."""
    links = json.loads((SAMPLES / "army-links.json").read_bytes())
    log = json.loads((SAMPLES / "samples/api_battlelog_2026-11.json").read_bytes())
    codes = [row["link"] for row in links if row.get("town_hall")]
    codes += [row["armyShareCode"] for row in log["items"] if row.get("armyShareCode")]
    armies = [*map(read_link, codes), *(a for _, a in [*loadouts(held_out=False), *collected()])]
    lists = {troops(army) for army in armies}
    for row in rows_of(SAMPLES / "legend-armies-2026-06.csv"):
        pairs = (item.split(" ", 1) for item in row["troops"].split("; "))
        lists.add(frozenset((named(name), int(n)) for n, name in pairs))
    return lists


@cache
def styled_armies(town_hall):
    """The army of every style on offer, best regarded first."""
    village = maxed(town_hall)
    ranking = plan_army(Request(village, supers=True)).ranking
    return [plan_army(Request(village, style=each.style, supers=True)).army for each in ranking]


@cache
def unstyled_army(town_hall):
    return plan_army(Request(maxed(town_hall), style=FREE, supers=True)).army


def housing_shared(published, ours):
    """A Squad of ours shares nothing with the same troops outside one."""
    theirs, mine = dict(troops(published)), dict(troops(ours))
    common = sum(troop.housing * min(n, mine.get(troop, 0)) for troop, n in theirs.items())
    return common / sum(troop.housing * n for troop, n in theirs.items())


def items_shared(published, ours):
    theirs, mine = ({i for h in a.heroes for i in h.equipment_ids} for a in (published, ours))
    return len(theirs & mine) / len(theirs) if theirs else None


def scores(town_hall, army):
    closest = max(styled_armies(town_hall), key=lambda ours: housing_shared(army, ours))
    bare = housing_shared(army, unstyled_army(town_hall))
    return housing_shared(army, closest), items_shared(army, closest), bare


def groups(*, held_out):
    found = defaultdict(list)
    if not held_out:
        found["Collected, TH7-18"] = list(collected())
    if not SAMPLES.exists():
        print("Leaving out the armies with heroes, which are not at ../shared")
        return found
    known = troops_tuned_on() if held_out else None
    for town_hall, army in loadouts(held_out=held_out):
        halls = "TH18" if town_hall >= TOP_PLAYERS_TOWN_HALL else "TH10-17"
        name = f"{'Held out' if held_out else 'Tuning'}, {halls}"
        found[name].append((town_hall, army))
        if known and troops(army) not in known:
            found[f"{name}, troops in no other file"].append((town_hall, army))
    return found


def main():
    print(f"{'Published armies':44}{'count':>6}{'housing':>9}{'items':>8}{'style:free':>12}")
    for name, armies in sorted(groups(held_out="--held-out" in sys.argv).items()):
        housing, items, bare = zip(*(scores(*each) for each in armies), strict=True)
        items = [each for each in items if each is not None]
        shared = f"{mean(items):.1%}" if items else "-"
        print(f"{name:44}{len(armies):6}{mean(housing):9.1%}{shared:>8}{mean(bare):12.1%}")


if __name__ == "__main__":
    main()
