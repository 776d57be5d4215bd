"""Real wars for the war benchmarks: rebuilt from a file of attacks, or read from API replies."""

import json
from collections import defaultdict
from pathlib import Path

from solver.clans.war.reading.api_replies import read_war
from solver.clans.war.state import Attack, Phase, Result, Side, War, Warrior
from solver.common.durations import DAY

SAMPLES = Path(__file__).parents[2] / "shared/clans/wars"
# The model's settings, and the planner's, were chosen on attacks before this date.
FIRST_JUDGED = 20260201


def result_of(row):
    """Players are numbered within a source."""
    attacker, defender = (f"{row['source']}/{row[role]}" for role in ("attacker", "defender"))
    halls = row["attacker_th"], row["defender_th"]
    return Result(row["day"] * DAY, row["order"], attacker, defender, *halls, row["stars"])


def rebuilt_wars(rows):
    """Those whose attacks show every player, and link up enough to tell the two sides apart."""
    by_war = defaultdict(list)
    for row in rows:
        if row["war"] != "" and row["attacker_position"] != "":
            by_war[row["source"], row["war"]].append(row)
    return list(filter(None, map(_rebuilt, by_war.values())))


def _rebuilt(rows):
    places, attacks, foes = {}, defaultdict(list), defaultdict(set)
    for row in rows:
        made = result_of(row)
        places[made.attacker] = row["attacker_position"], row["attacker_th"]
        places[made.defender] = row["defender_position"], row["defender_th"]
        attacks[made.attacker].append(
            Attack(made.defender, made.stars, row["destruction"], made.order)
        )
        foes[made.attacker].add(made.defender)
        foes[made.defender].add(made.attacker)
    for tag, (position, _) in places.items():
        foes[tag] |= {other for other in places if other != tag and places[other][0] == position}
    teams, waiting = {}, [(next(iter(places)), 0)]
    while waiting:
        tag, team = waiting.pop()
        if tag not in teams:
            teams[tag] = team
            waiting += [(foe, 1 - team) for foe in sorted(foes[tag])]
    sides = []
    for team in (0, 1):
        tags = sorted((tag for tag in teams if teams[tag] == team), key=places.get)
        if len(tags) % 5 or 2 * len(tags) != len(places):
            return None
        if any(foes[tag] & set(tags) for tag in tags):
            return None
        warriors = (Warrior(tag, tag, places[tag][1], tuple(attacks[tag])) for tag in tags)
        sides.append(Side(str(team), "", tuple(warriors)))
    return War(Phase.ENDED, *sides, 1 if rows[0]["kind"] == "cwl" else 2, rows[0]["day"] * DAY)


def replied_wars(folder):
    replies = [*json.loads((folder / "cwl_2026-02_wars_by_tag.json").read_text()).values()]
    names = "war15_2026-08_warEnded", "cwl_2026-01_war_inWar", "cwl_2026-01_war_preparation"
    replies += [json.loads((folder / f"{name}.json").read_text()) for name in names]
    return list(map(read_war, replies))
