import json
from zoneinfo import ZoneInfo

from icalendar import Calendar

from cogs.runtime.call import now
from tests.support.buildings import export_with
from tests.support.plan_checker import check_plan
from tests.support.players import time_passes
from tests.support.villages import as_file, exported

HOUR = 3600


def small_export(timers=None, **levels):
    built = {"hut": [1, 1], "lab": [6], "castle": [4], "wall": [9] * 250}
    return export_with(9, timers, built, **{"dragon": 3, "queen": 28} | levels)


def test_json_is_a_legal_plan_in_the_remembered_hours_and_zone(warcamp, tmp_path):
    export = small_export({"lab": 5 * HOUR}) | {"timestamp": now()}
    (tmp_path / "export.json").write_text(json.dumps(export))
    warcamp("troops", "import", "--file", tmp_path / "export.json")
    assert "Assuming that you are awake 8-23 (15 hours" in warcamp("plan").out
    warcamp("plan", "--awake", "7-8am, 7pm-11pm", "--timezone", "Kolkata", "--goal", "rush")
    assert warcamp("plan", "--awake", "9-17", "--income", "lots").status == 2

    data = warcamp("plan", "--discount", 20, "--json", "--export", "csv").json
    jobs, zone = data["jobs"], ZoneInfo("Asia/Kolkata")
    rules = {"awake": ((7, 8), (19, 23)), "zone": zone, "discount": 20}
    check_plan(jobs, exported(export), jobs[0]["start"], **rules)
    assert (jobs[0]["name"], jobs[0]["end"]) == ("Laboratory", export["timestamp"] + 5 * HOUR)
    ends = [job["end"] for job in jobs if job["lane"].startswith("builder")]
    assert data["lower_bound"] <= data["finish"] == max(ends)
    assert len((tmp_path / "plan.csv").read_text().splitlines()) == 1 + len(jobs)


async def test_the_reply_leads_with_the_date_and_the_first_jobs_and_owns_its_assumptions(player):
    await player.types("troops set", town_hall=9)
    assert "/troops import" in (await player.types("plan")).text
    await player.types("troops import", file=as_file(small_export()))
    answer = await player.types("plan", awake="0-24", heroes_up="league")
    assert answer.text.splitlines()[1].startswith("TH9 is maxed but for its walls on ")
    for words in (
        "Start now\nBuilder 1: ",
        "Laboratory: Dragon 4, ",
        "Keeping heroes up on days 1-11 of each month costs",
        "Assuming that loot is at hand. This plan needs about",
        "Walls take what is left over: they need 50M",
        "Supercharges and crafted defences are left out",
    ):
        assert words in answer.text
    assert list(await answer.files()) == ["plan.png"]


async def test_a_loot_log_limits_the_plan_unless_an_income_is_given(player):
    await player.types("troops import", file=as_file(small_export()))
    await player.types("loot add", gold="100k", elixir="100k", dark="500")
    logged = (await player.types("plan")).text
    assert "Loot holds you back" in logged and "going by your loot log" in logged
    await player.types("loot balance", gold="8m", elixir="8m", dark="190k")
    assert "and loot does not" in (await player.types("plan", income="9m 9m 90k")).text
    assert "Assuming that loot is at hand" in (await player.types("plan", income="plenty")).text


async def test_a_new_import_plans_again_with_the_same_options(player, env):
    first = await player.types("troops import", file=as_file(small_export()))
    assert "Planned again" not in first.text
    answer = await player.types("plan", goal="rush", heroes_up="3-4 Feb")
    assert "You reach TH10 on" in answer.text
    calendar = (await (await player.presses(answer, "Calendar file")).files())["plan.ics"]
    summaries = [each["summary"] for each in Calendar.from_ical(calendar).walk("VEVENT")]
    assert "Start Archer Queen 29" in summaries and summaries[-1] == "Start Town Hall 10"

    await time_passes(env, HOUR)
    newer = small_export(queen=30) | {"timestamp": now()}
    imported = await player.types("troops import", file=as_file(newer))
    assert "/plan goal:rush heroes_up:3 Feb 2026 to 4 Feb 2026" in imported.text
    table = await player.presses(answer, "CSV")
    rows = (await table.files())["plan.csv"].decode()
    assert "newer plan" in table.text and "Town Hall" in rows and "Queen" not in rows

    await player.types("troops delete", village="TH9 Main")
    assert (await player.presses(answer, "CSV")).refused


async def test_a_reminder_names_the_plan_s_next_job_and_when_to_start_it(player, env):
    await player.types("remind auto")
    export = small_export({"archer": 2 * HOUR}, archer=3)
    await player.types("troops import", file=as_file(export))
    await player.types("plan", awake="8-23")
    await time_passes(env, 2 * HOUR)
    (dm,) = player.dms
    assert "Next in your plan on Thu 1 Jan 08:00: Archer 5 (" in dm.text
