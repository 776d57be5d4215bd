"""What /plan says."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Literal

from cogs.runtime.reply import Action, Button, Field, Reply
from cogs.shared.plans import Known, date_text, moment_text
from cogs.shared.village_choice import village_label
from db.plans import Asked
from db.villages import SavedVillage
from solver.clans.gamedata.upgradables import BuildingId
from solver.clans.upgrades.checklist import next_town_hall
from solver.clans.upgrades.plan.bookings import Booking, by_lane
from solver.clans.upgrades.plan.dates import LEAGUE_DAYS
from solver.clans.upgrades.plan.solution import UpgradePlan
from solver.clans.upgrades.plan.wishes import Wishes
from solver.clans.upgrades.prices import long_span, priced
from solver.clans.village.resources import Resource
from solver.clans.village.state import Village
from solver.common.amounts import short_amount
from solver.common.durations import DAY, HOUR, span
from solver.common.text import listing

Format = Literal["calendar", "csv"]

_CREWS = {"builders": "Builders", "laboratory": "Laboratory", "pets": "Pets"}
_LEFT_OUT = (
    "Supercharges and crafted defences are left out unless under way, "
    "and so are potions and helpers on later jobs."
)


def plan_reply(plan: UpgradePlan, saved: SavedVillage, known: Known, asked: Asked) -> Reply:
    wishes, village = known.wishes, saved.village
    firsts = [
        first
        for jobs in by_lane(plan.bookings).values()
        if (first := next((each for each in jobs if not each.under_way), None))
    ]
    soonest = min((each.start for each in firsts), default=plan.now)
    at = "now" if soonest == plan.now else f"on {moment_text(soonest, wishes.zone)}"
    starting = [
        f"{each.lane.capitalize()}: {each} ({priced(each.price, each.end - each.start)})"
        for each in firsts
        if each.start == soonest
    ]
    later = [
        f"{each.lane.capitalize()}: {each}, {moment_text(each.start, wishes.zone)}"
        for each in sorted(firsts, key=lambda each: each.start)
        if each.start > soonest
    ]
    notes = [*_assumptions(plan, known, village), *saved.caveats]
    fields = [
        Field(f"Start {at}", "\n".join(starting)),
        Field("Then", "\n".join(later)),
        Field("Finish", "\n".join(_finishes(plan, wishes))),
        Field("Loot", "\n".join(_loot(plan, known, asked))),
        Field("Good to know", "\n".join(notes)),
    ]
    options = {"village": saved.id, "made_at": plan.now}
    buttons = [
        Button(label, Action("plan file", {**options, "export": export}))
        for label, export in (("Calendar file", "calendar"), ("CSV", "csv"))
    ]
    return Reply(
        f"Plan for {village_label(saved.name, village)}",
        _headline(plan, wishes, village),
        [each for each in fields if each.text],
        footer=_LEFT_OUT,
        controls=buttons if plan.bookings else [],
        data={
            "jobs": [_job_data(each) for each in plan.bookings],
            "finish": plan.finishes["builders"],
            "lower_bound": plan.lower_bound,
            "finishes": plan.finishes,
            "goal": wishes.reach,
            "army": plan.army,
            "awake": str(wishes.hours),
            "timezone": wishes.zone,
            "heroes_up_days": plan.heroes_cost / DAY if wishes.heroes_up else None,
            "income": asdict(wishes.income) if wishes.income else None,
            "income_needed": asdict(plan.needs),
            "held_back_by": "loot" if plan.short_of else "builders",
            "notes": [line for each in fields[2:] for line in each.text.splitlines()],
        },
    )


def _headline(plan: UpgradePlan, wishes: Wishes, village: Village) -> str:
    hall, walls = village.town_hall, " but for its walls" if plan.walls else ""
    if wishes.reach == "max" and not plan.bookings:
        onward = " For the next Town Hall: `/plan goal:rush`" if next_town_hall(village) else ""
        return f"TH{hall} is maxed{walls}.{onward}"
    if wishes.reach == "max":
        return f"TH{hall} is maxed{walls} on {_when(plan.finish, plan, wishes)}."
    reached = (hall + 1, BuildingId.TOWN_HALL, "Town Hall")
    ends = [each.end for each in plan.bookings if (each.level, each.thing_id, each.name) == reached]
    if ends:
        return f"You reach TH{hall + 1} on {_when(ends[0], plan, wishes)}."
    ready = f"on {_when(plan.finish, plan, wishes)}" if plan.bookings else "already"
    return f"Your {plan.army} army is maxed {ready}. I know no Town Hall after TH{hall}."


def _when(moment: int, plan: UpgradePlan, wishes: Wishes) -> str:
    return f"{date_text(moment, wishes.zone)}, in {long_span(moment - plan.now)}"


def _finishes(plan: UpgradePlan, wishes: Wishes) -> Iterator[str]:
    for crew, finish in plan.finishes.items():
        if finish > plan.now:
            line = f"{_CREWS[crew]}: {date_text(finish, wishes.zone)}"
            if crew == "builders" and (gap := finish - plan.lower_bound) >= 60:
                line += f". No plan is more than {span(gap)} sooner."
            elif crew == "builders":
                line += ". No plan is sooner."
            yield line
    if wishes.heroes_up:
        league = f"days {LEAGUE_DAYS[0]}-{LEAGUE_DAYS[1]} of each month"
        dates = str(wishes.heroes_up).replace("league", league)
        yield f"Keeping heroes up on {dates} costs the builders {plan.heroes_cost / DAY:.1f} days."
    if plan.heroes_down:
        yield f"Already under upgrade on some of those days: {listing(plan.heroes_down)}."


def _loot(plan: UpgradePlan, known: Known, asked: Asked) -> Iterator[str]:
    income = known.wishes.income
    if not income and plan.needs:
        yield f"Assuming that loot is at hand. This plan needs about {plan.needs} a day."
        yield "To plan by what you earn: `/plan income:6m gold, 6m elixir, 40k dark`"
    elif plan.needs:
        if plan.short_of:
            cost = f"{plan.short_of.label} most of all, by {long_span(plan.loot_cost)}"
            yield f"Loot holds you back, {cost}."
        else:
            yield "Builders and timers hold you back, and loot does not."
        if asked.income:
            yield f"You earn {income} a day."
        else:
            yield f"You earn about {income} a day, going by your loot log and collectors."
            yield "To plan without that limit: `/plan income:plenty`"
        if free := [each.label for each in Resource if plan.needs[each] and not income[each]]:
            yield f"Assuming that {listing(free)} is at hand."
        if not known.has_balance:
            yield "Assuming empty storages. To say what you hold: `/loot balance gold:2m`"
    if plan.walls and known.wishes.reach == "max":
        line = f"Walls take what is left over: they need {short_amount(plan.walls)}"
        share = plan.left_over * 100 // plan.walls
        leaves = "enough" if share >= 100 else f"about {share}% of that"
        yield f"{line}, and this plan leaves {leaves}." if income else f"{line} more."


def _assumptions(plan: UpgradePlan, known: Known, village: Village) -> Iterator[str]:
    wishes = known.wishes
    awake = f"awake {wishes.hours} ({wishes.hours.seconds_a_day / HOUR:.3g} hours a day)"
    if known.has_hours:
        yield f"You are {awake}, {wishes.zone} time." if known.has_zone else f"You are {awake}."
    else:
        yield f"Assuming that you are {awake}. For your own hours: `/plan awake:7-23`"
    if not known.has_zone:
        yield f"Times are in {wishes.zone}. For your own zone: `/plan timezone:Kolkata`"
    if plan.bookings:
        yield f"Offence comes first, and your {plan.army} army first within it."
    if wishes.reach == "rush":
        yield "A builder with no job in this plan is free for defences and walls."
    if wishes.discount:
        yield f"Every new job has the Gold Pass's {wishes.discount}% off."
    if wishes.reach == "max" and village.after(village.timers).town_hall > village.town_hall:
        yield "Your Town Hall is being upgraded. Plan again once it has finished."
    if plan.gear_ups:
        yield f"A merge needs the Master Builder to gear up one {listing(plan.gear_ups)} first."


def _job_data(booking: Booking) -> dict[str, object]:
    data = asdict(booking)
    del data["thing_id"]
    return data
