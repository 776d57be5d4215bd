import asyncio
from functools import partial

from discord.app_commands import Range, describe
from discord.ext.commands import GroupCog
from discord.utils import utcnow

from cogs.loot import replies
from cogs.loot.book import Book, open_book
from cogs.loot.stats import stats_reply
from cogs.runtime.call import Call, now
from cogs.runtime.commands import action, slash
from cogs.runtime.reply import File, Reply
from cogs.shared.saved_names import army_names
from cogs.shared.village_choice import village_names
from db.armies import Armies
from db.labels import name_key
from db.loot import MAX_EXPORTED
from db.preferences import Preferences
from solver.clans.loot import ledger
from solver.clans.loot.days import parse_zone, zone_named, zones
from solver.clans.loot.history import Goal
from solver.clans.upgrades.prices import Upgrade, find_upgrade, upgradables
from solver.clans.village.resources import Loot, read_amounts
from solver.common.errors import Refusal
from solver.common.text import counted


async def _upgrade_names(call: Call) -> list[str]:
    return [each.name for each in upgradables()]


async def _zone_names(call: Call) -> list[str]:
    # The first call walks the time zone folders.
    return await asyncio.to_thread(zones)


_VILLAGES = {"village": village_names}
_PRICED = {**_VILLAGES, "upgrade": _upgrade_names}
_VILLAGE = "One of your villages (default: the one in use)"
_AMOUNTS = {
    "gold": "Gold, such as 450k, 1.2m or 1,200,000",
    "elixir": "Elixir",
    "dark": "Dark elixir",
    "village": _VILLAGE,
}
_UPGRADE = "In place of amounts: an upgrade, such as dragon or town hall 11"


class LootBook(GroupCog, name="loot", description="Log your raids, and save up for a goal"):
    @slash(
        "add",
        example="gold:450k elixir:1.2m dark:3k",
        private=True,
        suggest={**_VILLAGES, "army": army_names},
    )
    @describe(**_AMOUNTS)
    async def add(
        self,
        call: Call,
        gold: str | None = None,
        elixir: str | None = None,
        dark: str | None = None,
        army: str | None = None,
        village: str | None = None,
    ) -> Reply:
        """Log what a raid brought in

        Args:
            army: The saved army that you used, to learn which earns most
        """
        amounts = read_amounts(gold, elixir, dark)
        if not amounts:
            raise Refusal("Say what you took, as in `/loot add gold:450k elixir:400k dark:3k`.")
        raid, book = Loot.of(amounts), await open_book(call, village)
        ledger.check_raid(raid)
        if army is not None:
            army = await _army_name(call, army)
        settle = partial(ledger.after_raid, raid=raid, room=book.room)
        entry = await book.log.append("raid", now(), raid, settle, army)
        return replies.logged(book, await book.standing(), entry)

    @slash("balance", example="gold:2m elixir:1.5m", private=True, suggest=_VILLAGES)
    @describe(**_AMOUNTS)
    async def balance(
        self,
        call: Call,
        gold: str | None = None,
        elixir: str | None = None,
        dark: str | None = None,
        village: str | None = None,
    ) -> Reply:
        """Set what you hold, or with no amounts, show it"""
        amounts, book = read_amounts(gold, elixir, dark), await open_book(call, village)
        if not amounts:
            return replies.balance(book, await book.standing())
        settle = partial(ledger.after_counting, counted=amounts)
        entry = await book.log.append("balance", now(), Loot.of(amounts), settle)
        return replies.logged(book, await book.standing(), entry)

    @slash("spend", example="gold:1.5m", private=True, suggest=_PRICED)
    @describe(**_AMOUNTS, upgrade=_UPGRADE)
    async def spend(
        self,
        call: Call,
        gold: str | None = None,
        elixir: str | None = None,
        dark: str | None = None,
        upgrade: str | None = None,
        village: str | None = None,
    ) -> Reply:
        """Take what you spent off your balance"""
        book = await open_book(call, village)
        price, named = _price(book, Loot.of(read_amounts(gold, elixir, dark)), upgrade)
        if not price:
            raise Refusal("Say what you spent, as in `/loot spend gold:1.5m`.")
        settle = partial(ledger.after_spending, price=price)
        entry = await book.log.append("spend", now(), price, settle, note=_label(named))
        return replies.logged(book, await book.standing(), entry)

    @slash("undo", private=True, suggest=_VILLAGES)
    @describe(village=_VILLAGE)
    async def undo(self, call: Call, village: str | None = None) -> Reply:
        """Take back the last raid, spending or balance"""
        return await self.take_back(call, None, village)

    @action("loot take back")
    async def take_back(
        self, call: Call, entry_id: int | None, village: str | None = None
    ) -> Reply:
        book = await open_book(call, village)
        entry = await book.log.undo(entry_id)
        return replies.undone(book, await book.standing(), entry)

    @slash("goal", example="upgrade:dragon", private=True, suggest=_PRICED)
    @describe(**_AMOUNTS, upgrade=_UPGRADE)
    async def goal(
        self,
        call: Call,
        gold: str | None = None,
        elixir: str | None = None,
        dark: str | None = None,
        upgrade: str | None = None,
        clear: bool = False,
        village: str | None = None,
    ) -> Reply:
        """Save up for something, and estimate the raids and days to go

        Args:
            clear: Drop the goal
        """
        amounts, book = read_amounts(gold, elixir, dark), await open_book(call, village)
        price, named = _price(book, Loot.of(amounts), upgrade)
        if amounts and not price:
            raise Refusal("A goal must be more than 0. To drop one: `/loot goal clear:yes`")
        if clear and price:
            raise Refusal("Give a new goal or clear the old one, not both.")
        if clear:
            await book.log.clear_goal()
            return Reply("You have no goal now", footer=replies.footer(book))
        if price:
            await book.log.set_goal(Goal(price, _label(named)))
        standing = await book.standing()
        if not standing.goal:
            raise Refusal("Set a goal with `/loot goal upgrade:dragon` or `/loot goal gold:4m`.")
        notes = []
        if named and book.village and named.town_hall > book.village.town_hall:
            notes.append(f"{named} needs TH{named.town_hall} first.")
        return replies.goal_reply(book, standing, standing.goal, notes)

    @slash("stats", example="days:7", private=True, suggest={**_VILLAGES, "timezone": _zone_names})
    @describe(village=_VILLAGE)
    async def stats(
        self,
        call: Call,
        days: Range[int, 1, 3650] | None = None,
        timezone: str | None = None,
        village: str | None = None,
    ) -> Reply:
        """Totals, averages, your best raid and army, and a chart

        Args:
            days: Only the last so many days (default: all)
            timezone: Where your days begin, such as Asia/Kolkata or UTC+2. It is remembered
        """
        if timezone is not None:
            await open_book(call, village)  # A wrong village must leave the zone as it was.
            await self._set_zone(call, timezone)
        return await stats_reply(call, await open_book(call, village), days)

    @slash("timezone", example="timezone:Kolkata", private=True, suggest={"timezone": _zone_names})
    async def timezone(self, call: Call, timezone: str | None = None) -> Reply:
        """Set the time zone that your days follow, or show it

        Args:
            timezone: Such as Asia/Kolkata, New York or UTC+2
        """
        if timezone is not None:
            await self._set_zone(call, timezone)
        zone = (await Preferences(call.db, call.user_id).get()).time_zone
        clock = f"It is {utcnow().astimezone(zone_named(zone)):%H:%M on %A} there."
        return Reply(f"Your days follow {zone}", clock, data={"timezone": zone})

    @slash("export", private=True, suggest=_VILLAGES)
    @describe(village=_VILLAGE)
    async def export(self, call: Call, village: str | None = None) -> Reply:
        """Your loot log as a CSV file"""
        book = await open_book(call, village)
        rows = await book.log.rows()
        file = File(*await call.run(ledger.export_log, rows, book.preferred.time_zone))
        newest = "The newest " * (len(rows) == MAX_EXPORTED)
        text = f"{newest}{counted(len(rows), 'entry', 'entries')}, oldest first."
        data = {"entries": len(rows)}
        return Reply("Your loot log", text, footer=replies.footer(book), files=[file], data=data)

    async def _set_zone(self, call: Call, typed: str) -> None:
        await Preferences(call.db, call.user_id).set_time_zone(await call.run(parse_zone, typed))


def _price(book: Book, amounts: Loot, typed: str | None) -> tuple[Loot, Upgrade | None]:
    if typed is None:
        return amounts, None
    if amounts:
        raise Refusal("Give amounts or an upgrade, not both: an upgrade has its own price.")
    upgrade = find_upgrade(typed, book.village)
    return upgrade.price, upgrade


def _label(upgrade: Upgrade | None) -> str | None:
    return str(upgrade) if upgrade else None


async def _army_name(call: Call, typed: str) -> str:
    """The log goes by name alone, so it does not matter which Town Hall's army is meant."""
    armies = Armies(call.db, call.user_id)
    halls = (
        each.town_hall for each in await armies.all() if name_key(each.name) == name_key(typed)
    )
    return (await armies.find(typed, next(halls, None))).name
