from discord.ext.commands import Cog

from cogs.raid import replies
from cogs.runtime.call import Call
from cogs.runtime.commands import slash
from cogs.runtime.reply import Reply
from cogs.shared.village_choice import Chosen, TownHall, choose_village, village_names, villages_of
from db.loot import LootLog
from solver.clans.farming.raids import estimate_offer, judge
from solver.clans.village.resources import Loot, Resource, read_amounts, storage_room
from solver.clans.village.state import maxed
from solver.common.errors import Refusal


class Raid(Cog):
    @slash(
        "raid",
        example="town_hall:9 enemy:9 gold:2m elixir:1.5m",
        private=True,
        suggest={"village": village_names},
    )
    async def raid(
        self,
        call: Call,
        enemy: TownHall | None = None,
        gold: str | None = None,
        elixir: str | None = None,
        dark: str | None = None,
        abandoned: bool = False,
        town_hall: TownHall | None = None,
        village: str | None = None,
    ) -> Reply:
        """Estimate the loot that a base offers, or with no enemy, what you can lose

        Args:
            enemy: The enemy's Town Hall (default: your own village is the base)
            gold: All the gold in its storages, such as 2m
            elixir: All the elixir in its storages
            dark: All the dark elixir in its storages
            abandoned: Its mines, collectors and drills are full
            town_hall: Your Town Hall, if it is not your village's
            village: One of your villages (default: the one in use)
        """
        amounts = read_amounts(gold, elixir, dark)
        if town_hall is None and village is None and not await villages_of(call).current():
            raise Refusal(
                "I need your Town Hall, as in `/raid town_hall:9 enemy:9 gold:2m`. "
                "Save it once with `/troops set town_hall:9`."
            )
        chosen = await choose_village(call, village, town_hall)
        if enemy is None:
            return await _own_risk(call, chosen, amounts, abandoned)

        base, held = maxed(enemy), Loot.of(amounts)
        notes = [*replies.overfull(base, held)]
        if not amounts and not abandoned:
            held = storage_room(base)
            notes.append("Assuming full storages. Give gold, elixir or dark for a closer figure.")
        if abandoned:
            notes.append(f"Assuming collectors that are maxed for TH{enemy}.")
        offer = estimate_offer(chosen.village.town_hall, base, held, abandoned)
        judgement = judge(chosen.village.town_hall, offer)
        return replies.offer_reply(chosen, enemy, offer, judgement, notes)


async def _own_risk(
    call: Call, chosen: Chosen, amounts: dict[Resource, int], abandoned: bool
) -> Reply:
    base, held = chosen.village, Loot.of(amounts)
    notes = [*replies.overfull(base, held)]
    if not amounts:
        log = LootLog(call.db, call.user_id, chosen.saved.id if chosen.saved else None)
        if await log.balance_was_set():
            held = await log.held() or Loot()
            notes.append("Going by your `/loot balance`.")
        else:
            held = storage_room(base)
            notes.append("Assuming full storages. For your own figures: `/raid gold:2m elixir:1m`")
    offer = estimate_offer(base.town_hall, base, held, abandoned)
    return replies.risk_reply(chosen, held, offer, notes)
