"""What a player types into the log: a raid, spending, a goal, and taking the last one back."""

from collections.abc import Mapping

from cogs.loot import replies
from cogs.loot.book import Book
from cogs.loot.purchases import named_purchase
from cogs.runtime.call import Call, now
from cogs.runtime.reply import Reply
from cogs.shared.undo import undoable
from db.armies import Armies
from db.labels import name_key
from solver.clans.loot.funds import Funds, label
from solver.clans.loot.ledger import check_raid
from solver.clans.loot.savings import Purchase
from solver.common.errors import Refusal


async def add_raid(book: Book, amounts: Mapping[str, int], army: str | None) -> Reply:
    if not amounts:
        raise Refusal("Say what you took, as in `/loot add gold:450k elixir:400k dark:3k`.")
    raid = Funds.of(amounts).loot
    check_raid(raid)
    if army is not None:
        army = await _army_name(book.call, army)
    async with book.call.db.transaction():
        entry = await book.log.add_raid(now(), raid, book.room, army=army)
        await book.battles.join_typed(entry.at)
        entry = await book.log.entry(entry.id) or entry
    word = replies.logged if entry.stars is None else replies.already_synced
    return word(book, await book.statement(), entry)


async def spend(book: Book, amounts: Mapping[str, int], upgrade: str | None) -> Reply:
    spent = await _purchase(book, amounts, upgrade)
    if not spent.price:
        raise Refusal("Say what you spent, as in `/loot spend gold:1.5m`.")
    async with book.call.db.transaction():
        held = Funds(await book.log.held(), await book.log.ore_held() or Funds().ore)
        for currency in spent.price.beyond(held).amounts:
            raise Refusal(
                f"By my count you hold {held[currency]:,} {label(currency)}, which is less than "
                f"{spent.price[currency]:,}. Tell me what you hold now: "
                f"`/loot balance {currency}:{spent.price[currency]}`"
            )
        entry = await book.log.add_spending(now(), spent.price, spent.label)
        goal = await book.goal.get()
        bought = goal if goal and goal.is_bought_by(spent) else None
        if bought:
            await book.goal.mark_bought(entry)
    return replies.logged(book, await book.statement(), entry, bought)


async def take_back(book: Book, entry_id: int | None) -> Reply:
    async with undoable(book.call, "Took back a loot entry") as change:
        entry = await book.log.undo(entry_id)
        change.describe(f"Removed {replies.described(entry)} from the loot log")
    return change.offered(replies.undone(book, await book.statement(), entry))


async def set_goal(book: Book, amounts: Mapping[str, int], upgrade: str | None) -> Reply:
    goal = await _purchase(book, amounts, upgrade)
    if not goal.price:
        raise Refusal("A goal must be more than 0. To drop one: `/loot goal clear:True`")
    old = await book.goal.get()
    if goal == old:
        return await show_goal(book)
    async with undoable(book.call, f"Replaced the loot goal {replies.goal_name(old)}") as change:
        await book.goal.set(goal)
    return change.offered(await show_goal(book))


async def clear_goal(book: Book) -> Reply:
    old = await book.goal.get()
    async with undoable(book.call, f"Dropped the loot goal {replies.goal_name(old)}") as change:
        await book.goal.clear()
    return change.offered(Reply("You have no goal now", footer=book.footer))


async def show_goal(book: Book) -> Reply:
    statement = await book.statement()
    if not statement.goal:
        raise Refusal("Set a goal with `/loot goal upgrade:dragon` or `/loot goal gold:4m`.")
    return replies.goal_reply(book, statement)


async def _purchase(book: Book, amounts: Mapping[str, int], upgrade: str | None) -> Purchase:
    price = Funds.of(amounts)
    if upgrade is None:
        return Purchase(price)
    if price:
        raise Refusal("Give amounts or an upgrade, not both: an upgrade has its own price.")
    return named_purchase(upgrade, book.village, await book.upgrades_paid())


async def _army_name(call: Call, typed: str) -> str:
    """The log goes by name alone, so it does not matter which Town Hall's army is meant."""
    armies = Armies(call.db, call.user_id)
    halls = (
        each.town_hall for each in await armies.all() if name_key(each.name) == name_key(typed)
    )
    return (await armies.find(typed, next(halls, None))).name
