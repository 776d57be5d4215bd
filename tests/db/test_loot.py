import random
from collections import Counter
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from db.clan import Clan
from db.loot import LootLog
from db.reminders import Alarm, DueReminders, Reminders
from db.villages import Villages
from solver.clans.loot.history import Goal, Pace
from solver.clans.village.resources import Loot
from solver.clans.village.state import maxed
from solver.common.durations import DAY

NOW = int(datetime(2026, 3, 10, 12, tzinfo=UTC).timestamp())


async def raid(log, at, loot, army=None):
    return await log.append("raid", at, loot, lambda held: held + loot, army)


@pytest.mark.parametrize("zone", ["America/New_York", "Asia/Kathmandu"])
async def test_days_follow_the_zone_across_a_change_of_clocks(db, zone):
    log, zone, chance = LootLog(db, 1, None), ZoneInfo(zone), random.Random(4)
    times = [NOW - chance.randrange(5 * DAY) for _ in range(150)]
    for at in times:
        await raid(log, at, Loot(gold=1))
    expected = Counter(datetime.fromtimestamp(at, zone).date() for at in times)
    assert date(2026, 3, 8) in expected
    stats = await log.stats(0, zone)
    assert {day: tally.loot.gold for day, tally in stats.by_day.items()} == expected


async def test_stats_count_raids_alone_and_weigh_dark_elixir(db):
    log = LootLog(db, 1, None)
    await raid(log, NOW - 9 * DAY, Loot(gold=900), "barch")
    await raid(log, NOW, Loot(gold=100), "barch")
    await raid(log, NOW, Loot(dark=7), "knife")
    await log.append("balance", NOW, Loot(gold=10**6), lambda _: Loot(gold=10**6))
    stats = await log.stats(0, UTC)
    assert (stats.total.raids, stats.total.loot) == (3, Loot(1000, 0, 7))
    assert (stats.per_day.gold, stats.best.amounts) == (500, Loot(gold=900))
    assert list(stats.by_army) == ["knife", "barch"]
    assert (await log.stats(NOW - DAY, UTC)).best.army == "knife"


async def test_pace_goes_by_recent_days_and_keeps_the_average_after_a_break(db):
    log = LootLog(db, 1, None)
    await raid(log, NOW - 60 * DAY, Loot(gold=900))
    assert await log.pace(NOW, UTC) == Pace(Loot(gold=900), 0)
    await raid(log, NOW - 3 * DAY, Loot(gold=100))
    await raid(log, NOW, Loot(gold=300))
    assert await log.pace(NOW, UTC) == Pace(Loot(gold=200), 0.5)


async def test_the_first_village_adopts_its_owners_rows_and_takes_them_when_deleted(db):
    for user in (1, 2):
        await raid(LootLog(db, user, None), NOW, Loot(gold=5))
        await LootLog(db, user, None).set_goal(Goal(Loot(gold=9)))
        await Reminders(db, user).add(None, Alarm("lab", "lab", None, NOW))
        await Clan(db, 7).join(user, "name", None)

    async def owners():
        tables = ("loot", "loot_goals", "reminders", "clan_members")
        rows = [row for t in tables for row in await db.all(f"SELECT user_id, village_id FROM {t}")]
        return Counter(map(tuple, rows))

    first = (await Villages(db, 1).edit("A", lambda _: maxed(9))).after
    await Villages(db, 1).edit("B", lambda _: maxed(9))
    assert await owners() == {(1, first.id): 4, (2, None): 4}
    await Villages(db, 1).delete(first)
    assert await owners() == {(2, None): 4}


async def test_no_query_reads_other_players_rows(db):
    """SQLite's own count of steps, which unlike a clock is the same on every run."""

    async def steps():
        counted = []
        await db._connection.set_progress_handler(lambda: counted.append(1), 1)
        log, clan = LootLog(db, 1, None), Clan(db, 1)
        await raid(log, NOW, Loot(gold=1))
        await log.stats(0, UTC), await log.pace(NOW, UTC), await log.rows(), await log.goal()
        await log.balance_was_set(), await clan.members(), await clan.loot_since(0)
        await Reminders(db, 1).all(), await DueReminders(db).claim(0), await log.undo()
        await db._connection.set_progress_handler(None, 1)
        return len(counted)

    async def fill(users):
        for user in users:
            await raid(LootLog(db, user, None), NOW, Loot(gold=1))
            await LootLog(db, user, None).set_goal(Goal(Loot(gold=9)))
            await Reminders(db, user).add(None, Alarm("lab", "lab", None, NOW))
            await Clan(db, user).join(user, "name", None)

    await fill([1, 2])
    await steps()  # Prepares each statement.
    few = await steps()
    await fill(range(3, 30))
    assert await steps() == few
