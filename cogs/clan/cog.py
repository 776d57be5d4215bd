from discord.app_commands import Range
from discord.ext.commands import GroupCog

from cogs.clan import replies
from cogs.runtime.call import Call, now
from cogs.runtime.commands import slash
from cogs.runtime.reply import Reply
from cogs.shared.village_choice import village_if_any, village_names, villages_of
from db.clan import Clan, Member, leave_every_clan
from db.labels import name_key
from solver.clans.gamedata.upgradables import units
from solver.clans.loot.days import start_of_week
from solver.clans.roster.donations import find_donation
from solver.clans.upgrades.prices import is_researched
from solver.common.errors import Refusal
from solver.common.text import listing, quote


def _clan(call: Call) -> Clan:
    return Clan(call.db, call.server)


async def _donation_names(call: Call) -> list[str]:
    return [each.name for each in units().values() if is_researched(each) and not each.seasonal]


async def _member_names(call: Call) -> list[str]:
    members = await _clan(call).members() if call.server_id and call.manages_server else []
    return list(dict.fromkeys(each.name for each in members))


_VILLAGES = {"village": village_names}


class Clanmates(GroupCog, name="clan", description="This server's roster, donors and loot board"):
    @slash("join", private=True, suggest=_VILLAGES)
    async def join(self, call: Call, village: str | None = None) -> Reply:
        """Show this server your Town Hall, troop levels and weekly loot

        Args:
            village: The village to show. Join again to add another (default: the one in use)
        """
        clan, saved = _clan(call), await village_if_any(call, village)
        await clan.join(call.user_id, call.user_name, saved.id if saved else None)
        return replies.joined(Member(call.user_id, call.user_name, saved))

    @slash("leave", private=True, suggest=_VILLAGES)
    async def leave(
        self, call: Call, village: str | None = None, everywhere: bool = False
    ) -> Reply:
        """Take yourself off this server's roster, donors and board

        Args:
            village: Only this village (default: all of yours)
            everywhere: Leave in every server, even those that you are no longer in
        """
        if everywhere:
            if village is not None:
                raise Refusal("Give a village or everywhere, not both.")
            await leave_every_clan(call.db, call.user_id)
            return Reply("You no longer appear in any server")
        clan = _clan(call)
        saved = None if village is None else await villages_of(call).find(village)
        if not await clan.leave(call.user_id, saved.id if saved else None):
            raise Refusal(f"You had not joined here{' with that village' * bool(saved)}.")
        return Reply(f"{saved.name} no longer appears here" if saved else "You have left")

    @slash("remove", example="member:Ada", private=True, suggest={"member": _member_names})
    async def remove(self, call: Call, member: str) -> Reply:
        """As a server manager, take someone who has gone off the roster

        Args:
            member: Their name on the roster, or their Discord id
        """
        clan = _clan(call)
        if not call.manages_server:
            raise Refusal("Only a server manager can remove a member.")
        found = {
            each.user_id: each.name
            for each in await clan.members()
            if name_key(member) == name_key(each.name) or member.strip("<@> ") == str(each.user_id)
        }
        if not found:
            raise Refusal(f"Nobody on this server's roster is called {quote(member)}.")
        if len(found) > 1:
            ids = listing(map(str, found), "or")
            raise Refusal(f"Several are called {quote(member)}. Give the Discord id: {ids}.")
        user_id, name = found.popitem()
        await clan.leave(user_id)
        return Reply(f"Removed {name} from the roster")

    @slash("roster")
    async def roster(self, call: Call) -> Reply:
        """The members who have joined, by Town Hall"""
        return replies.roster(await _clan(call).members())

    @slash("donors", example="troop:dragon", suggest={**_VILLAGES, "troop": _donation_names})
    async def donors(
        self,
        call: Call,
        troop: str,
        clan_level: Range[int, 1, 99] = 1,
        village: str | None = None,
    ) -> Reply:
        """Who can give you the highest level of a troop, within your castle's cap

        Args:
            troop: A troop, spell or siege machine
            clan_level: From level 5 a clan adds one level to donations, and from level 10 two
            village: The village that receives it (default: the one in use)
        """
        clan, wanted = _clan(call), find_donation(troop)
        saved = await village_if_any(call, village)
        receiver = saved.village if saved else None
        return replies.donors(await clan.members(), wanted, receiver, clan_level)

    @slash("board")
    async def board(self, call: Call) -> Reply:
        """Who has logged the most loot this week"""
        clan = _clan(call)
        return replies.board(await clan.members(), await clan.loot_since(start_of_week(now())))
