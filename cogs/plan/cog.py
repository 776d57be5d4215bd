from dataclasses import replace
from typing import Literal

from discord.app_commands import Range
from discord.ext.commands import Cog

from cogs.plan.replies import Format, plan_reply
from cogs.runtime.call import Call, now
from cogs.runtime.commands import action, slash
from cogs.runtime.reply import File, Picture, Reply
from cogs.shared.plans import current_plan, known_wishes, moment_text
from cogs.shared.time_zones import zone_names
from cogs.shared.village_choice import village_names, villages_of
from db.plans import Asked, Plans
from db.preferences import Preferences
from db.villages import SavedVillage
from solver.clans.loot.days import parse_zone
from solver.clans.upgrades.plan.bookings import Booking
from solver.clans.upgrades.plan.chart import DAYS, draw_plan
from solver.clans.upgrades.plan.files import calendar_file, csv_file
from solver.clans.upgrades.plan.income import income_text
from solver.clans.upgrades.plan.solution import make_plan
from solver.common.errors import Refusal

MAX_DISCOUNT = 50
_CHART = f"A row for each builder, the laboratory and the pets, with their jobs for {DAYS} days"


async def _league(call: Call) -> list[str]:
    return ["league"]


class Planner(Cog):
    @slash(
        "plan",
        example="awake:7-23",
        private=True,
        suggest={"village": village_names, "timezone": zone_names, "heroes_up": _league},
    )
    async def plan(
        self,
        call: Call,
        awake: str | None = None,
        goal: Literal["max", "rush"] = "max",
        discount: Range[int, 0, MAX_DISCOUNT] = 0,
        heroes_up: str | None = None,
        income: str | None = None,
        timezone: str | None = None,
        village: str | None = None,
        export: Format | None = None,
    ) -> Reply:
        """What each builder, the laboratory and the Pet House start, and when

        Args:
            awake: When you can start upgrades, such as 7-23 or 7-8, 19-23. It is remembered
            goal: Max this Town Hall (the default), or rush: what your army needs, then the next
            discount: The Gold Pass's cut in prices and times, in percent: 10, 15 or 20
            heroes_up: Days with no hero under upgrade: league, or dates such as 3-10 Jan
            income: A day's loot, such as 6m gold, 6m elixir, 40k dark (default: by your loot log)
            timezone: Such as Asia/Kolkata, New York or UTC+2. It is remembered
            village: One of your villages (default: the one in use)
            export: Also give the whole plan as a file
        """
        saved = await villages_of(call).find(village)
        if not saved.village.builders:
            raise Refusal(
                f"A plan needs the builders and buildings of {saved.name}, which only the game's "
                "Data Export has. Send it with `/troops import`."
            )
        zone = None if timezone is None else await call.run(parse_zone, timezone)
        asked = Asked(goal, discount, heroes_up, income)
        known = await known_wishes(call, saved, asked, awake, zone)
        wishes = known.wishes
        plan = await call.run(make_plan, saved.village, wishes, now())
        chart = None
        if plan.bookings:
            drawn = await call.run(draw_plan, plan.bookings, plan.now, wishes.zone)
            chart = Picture("plan.png", drawn, _CHART)
        files = (
            [await _file(call, saved, plan.bookings, plan.now, wishes.zone, export)]
            if export
            else []
        )

        # In our own words and with their years, so that they mean the same on any later day.
        asked = replace(
            asked,
            heroes_up=str(wishes.heroes_up) or None,
            income=None if income is None else income_text(wishes.income),
        )
        store = Plans(call.db, call.user_id)
        async with call.db.transaction():
            if awake is not None:
                await store.set_hours(str(wishes.hours))
            if zone:
                await Preferences(call.db, call.user_id).set_time_zone(zone)
            await store.save(saved, asked, plan.now, plan.bookings)
        return replace(plan_reply(plan, saved, known, asked), picture=chart, files=files)

    @action("plan file")
    async def file(self, call: Call, village: int, made_at: int, export: Format) -> Reply:
        saved = await villages_of(call).with_id(village)
        kept = await current_plan(call, saved) if saved else None
        if not saved or not kept:
            raise Refusal("That plan is gone, with its village. Make a new one with `/plan`.")
        zone = (await Preferences(call.db, call.user_id).get()).time_zone
        lines = ["Open it with your calendar app."] if export == "calendar" else []
        if kept.made_at != made_at:
            lines.append(f"This is your newer plan, of {moment_text(kept.made_at, zone)}.")
        file = await _file(call, saved, kept.bookings, kept.made_at, zone, export)
        return Reply(f"The whole plan for {saved.name}", "\n".join(lines), files=[file])


async def _file(
    call: Call,
    saved: SavedVillage,
    bookings: tuple[Booking, ...],
    made_at: int,
    zone: str,
    export: Format,
) -> File:
    if export == "csv":
        return File("plan.csv", await call.run(csv_file, bookings, zone))
    key = (saved.tag or str(saved.id)).removeprefix("#")
    return File("plan.ics", await call.run(calendar_file, bookings, saved.name, key, made_at))
