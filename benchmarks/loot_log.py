"""How well the loot log's rules hold, on seeded players of our own making.

python benchmarks/loot_log.py
"""

import asyncio
import math
import random
import tempfile
from pathlib import Path

from db.battles import Battles
from db.engine.database import Database
from db.loot import LootLog
from db.villages import Villages
from solver.clans.loot.battle_log import LOG_LENGTH, Battle, BattleLog
from solver.clans.loot.comparison import ArmyRecord, loot_leads, mean_interval
from solver.clans.village.record import Record
from solver.clans.village.resources import Loot
from solver.clans.village.state import maxed
from solver.common.durations import DAY

HOUR = 3600
START = 1_790_000_000
TRIALS = 4000
# Each has a mean of 1.
LOOT_SHAPES = {
    "Even": lambda chance: chance.uniform(0.4, 1.6),
    "Skewed": lambda chance: chance.lognormvariate(-0.125, 0.5),
    "Ranked: full, but half in one raid of seven": lambda chance: (
        (0.5 if chance.random() < 1 / 7 else 1) * 14 / 13
    ),
}
# The hours between sittings, the raids in one, and the seconds of a raid.
PLAYERS = {
    "Three sittings a day of 8 raids, 3 min each": (8, 8, 180),
    "A daily sitting of 120 raids, 1 min each": (24, 120, 60),
    "The same, 40 s each": (24, 120, 40),
    "A weekly sitting of 120 raids, 1 min each": (168, 120, 60),
    "A monthly sitting of 40 raids, 1 min each": (720, 40, 60),
    "A monthly sitting of 120 raids, 1 min each": (720, 120, 60),
}


def attack(at, loot=None):
    return Battle(at, True, False, 2, 60, loot or Loot(), "")


def sittings(chance, count, hours_apart, raids, seconds):
    starts = (START + round((n + chance.random() / 2) * hours_apart * HOUR) for n in range(count))
    return [start + seconds * n for start in starts for n in range(raids)]


def pacing(chance):
    print("Automatic syncing: battles missed, and requests a second for 10,000 such players")
    for name, (hours_apart, raids, seconds) in PLAYERS.items():
        battles = [attack(at) for at in sittings(chance, 100, hours_apart, raids, seconds)]
        now, ended, missed, polls = START, 0, 0, 0
        while ended < len(battles):
            seen = ended
            while ended < len(battles) and battles[ended].at <= now:
                ended += 1
            missed += max(ended - seen - LOG_LENGTH, 0)
            now += BattleLog(tuple(battles[max(ended - LOG_LENGTH, 0) : ended])).wait(now)
            polls += 1
        print(f"  {name:46}{missed / len(battles):7.1%}{10_000 * polls / (now - START):6.1f}")


def as_typed(chance, loot):
    """To one, two or three figures or in full, rounded or cut off, and often with no dark."""
    digits, cut = chance.choice([1, 2, 2, 3, 3, 9]), chance.choice([round, math.floor])

    def figure(amount):
        unit = 10 ** max(len(str(amount)) - digits, 0)
        return cut(amount / unit) * unit

    return Loot(figure(loot.gold), figure(loot.elixir), figure(loot.dark) * chance.randint(0, 1))


async def counted_once(db, chance):
    print("Raids in the log, of 1,000 fought, when half are also typed within ten minutes")
    for user, (name, hours) in enumerate({"Every 20 min": 1 / 3, "Once a day": 24}.items(), 1):
        village = await Villages(db, user).add("Main", Record.typed(maxed(13)))
        log, store = LootLog(db, user, village.id), Battles(db, user, village.id)
        battles = [
            attack(at, Loot(700_000, 700_000, 6_000) * chance.lognormvariate(0, 0.4) + some)
            for at in sittings(chance, 125, 8, 8, 180)
            for some in [Loot(*(chance.randrange(most) for most in (200_000, 200_000, 2_000)))]
        ]
        typed = [(each.at + chance.randrange(600), each) for each in chance.sample(battles, 500)]
        syncs = [(at, None) for at in range(START, battles[-1].at + 2 * DAY, round(hours * HOUR))]
        for now, battle in sorted(typed + syncs, key=lambda event: event[0]):
            if battle:
                await log.add_raid(now, as_typed(chance, battle.taken))
                await store.join_typed(now)
            elif shown := [each for each in battles if each.at <= now][-LOG_LENGTH:]:
                await store.add(shown, Loot(), now)
                await store.join_typed(shown[0].at)
        raids = await db.number("SELECT count(*) FROM loot WHERE user_id = ?", user)
        print(f"  Synced {name.lower():20}{raids:7,}")


def intervals(chance):
    def sums(draw, count):
        gold = [round(500_000 * draw(chance)) for _ in range(count)]
        return count, sum(gold), sum(each**2 for each in gold)

    def army(draw, count):
        _, total, squares = sums(draw, count)
        return ArmyRecord("", False, count, Loot(total), {}, squares, 0, 0)

    def ranked(*armies):
        trials = (loot_leads([army(*each) for each in armies]) for _ in range(TRIALS))
        return sum(map(bool, trials)) / TRIALS

    print("Intervals that hold the true mean after 5, 10 and 40 raids; five equal armies that get")
    print(
        "ranked; and an army that earns half as much again told apart, after 20 and 50 raids each"
    )
    for name, draw in LOOT_SHAPES.items():
        spans = ([mean_interval(*sums(draw, n)) for _ in range(TRIALS)] for n in (5, 10, 40))
        figures = [sum(low <= 500_000 <= high for low, high in each) / TRIALS for each in spans]
        figures.append(ranked(*((draw, count) for count in (5, 8, 12, 20, 40))))
        figures += [ranked((draw, n), (lambda c, d=draw: 1.5 * d(c), n)) for n in (20, 50)]
        print(f"  {name:46}" + "".join(f"{each:7.1%}" for each in figures))


async def main():
    pacing(random.Random(2))
    with tempfile.TemporaryDirectory() as folder:
        db = await Database.open(Path(folder) / "warcamp.db")
        try:
            async with db.transaction():
                await counted_once(db, random.Random(2))
        finally:
            await db.close()
    intervals(random.Random(2))


if __name__ == "__main__":
    asyncio.run(main())
