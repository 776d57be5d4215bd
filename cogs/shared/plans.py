"""Make a village's plan from all that is known of its player, and keep it up to date."""

from dataclasses import dataclass
from datetime import datetime

from cogs.runtime.call import Call, now
from db.loot import LootLog
from db.plans import Asked, Plans, SavedPlan
from db.preferences import Preferences
from db.villages import SavedVillage
from solver.clans.loot.days import dated, day_of, zone_named
from solver.clans.upgrades.plan.dates import HeroDates, parse_dates
from solver.clans.upgrades.plan.income import parse_income
from solver.clans.upgrades.plan.solution import UpgradePlan, make_plan
from solver.clans.upgrades.plan.wishes import Wishes
from solver.clans.upgrades.scheduling.hours import USUAL_HOURS, parse_hours
from solver.clans.village.resources import Loot, daily_production
from solver.common.errors import Refusal


@dataclass(frozen=True)
class Known:
    """A player's wishes, and which of them are only assumed."""

    wishes: Wishes
    has_hours: bool
    has_zone: bool
    has_balance: bool


async def known_wishes(
    call: Call,
    saved: SavedVillage,
    asked: Asked,
    awake: str | None = None,
    zone_name: str | None = None,
) -> Known:
    """`awake` and `zone_name` stand in for the remembered ones."""
    preferred = await Preferences(call.db, call.user_id).get()
    awake = await Plans(call.db, call.user_id).hours() if awake is None else awake
    zone = zone_named(zone_name or preferred.time_zone)
    dates = HeroDates()
    if asked.heroes_up is not None:
        dates = parse_dates(asked.heroes_up, day_of(now(), zone))
    log = LootLog(call.db, call.user_id, saved.id)
    if asked.income is not None:
        income = parse_income(asked.income)
    else:
        pace = await log.pace(now(), zone)
        raided = pace.per_raid * pace.raids_a_day
        income = raided + daily_production(saved.village) if raided else Loot()
    # A log that was never told a balance only adds up raids, and knows nothing of spending.
    has_balance = await log.balance_was_set()
    wishes = Wishes(
        USUAL_HOURS if awake is None else parse_hours(awake),
        zone_name or preferred.time_zone,
        asked.goal,
        asked.discount,
        dates,
        income,
        await log.held() if has_balance else Loot(),
        saved.style,
    )
    has_zone = bool(zone_name) or preferred.time_zone_set
    return Known(wishes, awake is not None, has_zone, has_balance)


async def plan_again(call: Call, saved: SavedVillage) -> list[str]:
    """After an import, outside its transaction. Returns what to tell the player."""
    old = await Plans(call.db, call.user_id).of(saved)
    if not old:
        return []
    try:
        plan, wishes = await _remake(call, saved, old.asked)
    except Refusal as refusal:
        return [f"I could not plan again. {refusal}"]
    command = _command(old.asked)
    return [f"Planned again, to finish on {date_text(plan.finish, wishes.zone)}: `{command}`"]


async def current_plan(call: Call, saved: SavedVillage) -> SavedPlan | None:
    """The village's plan, if it has one, made again if the village has changed."""
    store = Plans(call.db, call.user_id)
    kept = await store.of(saved)
    if kept and not kept.is_current:
        await _remake(call, saved, kept.asked)
        return await store.of(saved)
    return kept


def date_text(moment: int, zone_name: str) -> str:
    return dated(day_of(moment, zone_named(zone_name)))


def moment_text(moment: int, zone_name: str) -> str:
    local = datetime.fromtimestamp(moment, zone_named(zone_name))
    return f"{local:%a} {local.day} {local:%b %H:%M}"


async def _remake(call: Call, saved: SavedVillage, asked: Asked) -> tuple[UpgradePlan, Wishes]:
    wishes = (await known_wishes(call, saved, asked)).wishes
    plan = await call.run(make_plan, saved.village, wishes, now())
    await Plans(call.db, call.user_id).save(saved, asked, plan.now, plan.bookings)
    return plan, wishes


def _command(asked: Asked) -> str:
    usual = vars(Asked())
    options = (f"{name}:{value}" for name, value in vars(asked).items() if value != usual[name])
    return " ".join(["/plan", *options])
