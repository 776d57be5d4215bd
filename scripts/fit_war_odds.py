"""Fit the table of war odds to real attacks.

    python scripts/fit_war_odds.py attacks.csv.gz

The file needs the columns date (YYYYMMDD), attacker_th, defender_th and stars.
"""

import argparse
import csv
import gzip
from datetime import date
from itertools import product
from pathlib import Path

import numpy as np

from solver.clans.war.odds import MAX_DEPTH, MAX_GAP, TABLE, cell

HALF_LIFE_DAYS = 120
RIDGE = 10
# No outcome is impossible: players drop out, and bases are left open.
RAREST = 0.001

CELLS = list(product(range(MAX_DEPTH + 1), range(-MAX_GAP, MAX_GAP + 1)))


def read_attacks(path):
    """Rows by date, with whole numbers as such, `day` as an ordinal, and `top`: the highest Town
    Hall seen by the end of that day."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [
            {name: int(text) if text.isdigit() else text for name, text in row.items()}
            for row in csv.DictReader(file)
        ]
    rows.sort(key=lambda row: row["date"])
    tops, top = {}, 0
    for row in rows:
        top = tops[row["date"]] = max(top, row["attacker_th"], row["defender_th"])
    for row in rows:
        row.update(day=date.fromisoformat(str(row["date"])).toordinal(), top=tops[row["date"]])
    return rows


def features(depth, gap):
    """A line through the gaps, with steps that the ridge penalty keeps small where data is thin."""
    depths = depth + max(-gap, 0), depth + max(gap, 0)
    return [
        *(30, 10 * gap),  # Scaled up, so that the penalty leaves them free.
        *(sign * gap >= step for sign in (1, -1) for step in range(1, 5)),
        *(each >= step for each in depths for step in range(1, MAX_DEPTH + 1)),
    ]


def logistic_fit(inputs, hits, tries):
    """Each cell's chance, by Newton's method on the penalised likelihood."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (hits - tries * chances) - RIDGE * weights
        curve = (inputs.T * tries * chances * (1 - chances)) @ inputs
        weights += np.linalg.solve(curve + RIDGE * np.eye(len(weights)), slope)
    return chances


def make_monotone(chances):
    """A higher attacker, or a lower defender, never has worse odds. Offenders are averaged."""
    top = MAX_DEPTH + 2 * MAX_GAP
    pairs = {
        (CELLS.index(cell(a, d, top)), CELLS.index(cell(*easier, top)))
        for a, d in product(range(top + 1), repeat=2)
        for easier in ((min(a + 1, top), d), (a, d - 1))
    }
    while wrong := [(a, b) for a, b in sorted(pairs) if chances[a] > chances[b] + 1e-12]:
        for harder, easier in wrong:
            chances[[harder, easier]] = chances[[harder, easier]].mean()
    return chances


def fit(rows):
    """For each cell, the chances of at least 1, 2 and 3 stars."""
    counts = np.zeros((len(CELLS), 4))
    for row in rows:
        place = CELLS.index(cell(row["attacker_th"], row["defender_th"], row["top"]))
        counts[place, row["stars"]] += 0.5 ** ((rows[-1]["day"] - row["day"]) / HALF_LIFE_DAYS)
    inputs = np.array([features(*each) for each in CELLS], dtype=float)
    columns = [np.ones(len(CELLS))]
    for stars in (1, 2, 3):
        fitted = logistic_fit(inputs, counts[:, stars:].sum(axis=1), counts.sum(axis=1))
        columns.append(np.clip(make_monotone(fitted), (4 - stars) * RAREST, columns[-1] - RAREST))
    return dict(zip(CELLS, map(tuple, np.array(columns[1:]).T.round(4).tolist()), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("attacks", type=Path)
    table = fit(read_attacks(parser.parse_args().attacks))
    with TABLE.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["depth", "gap", "one_star", "two_stars", "three_stars"])
        writer.writerows((*key, *chances) for key, chances in table.items())


if __name__ == "__main__":
    main()
