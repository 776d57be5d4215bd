from dataclasses import replace

from discord.app_commands import Range
from discord.ext.commands import GroupCog

from cogs.runtime.call import Call, now
from cogs.runtime.commands import Upload, slash
from cogs.runtime.reply import Reply
from cogs.shared import timer_reminders
from cogs.shared.game_api import fetch_player
from cogs.shared.village_choice import Space, TownHall, village_names, villages_of
from cogs.troops import replies
from solver.clans.village.api_player import keep_capacities, read_player
from solver.clans.village.card import draw_card
from solver.clans.village.export import read_export
from solver.clans.village.state import Village
from solver.clans.village.tags import parse_tag
from solver.clans.village.typed_levels import Edit
from solver.common.errors import Refusal
from solver.common.text import quote

VILLAGES = {"village": village_names}


class Troops(GroupCog, name="troops", description="Save your villages and their troop levels"):
    @slash("import", example="file:export.json", private=True)
    async def import_(self, call: Call, file: Upload, name: str | None = None) -> Reply:
        """Save a village from the game's Data Export (Settings, More Settings)

        Args:
            file: The export, pasted into a text file
            name: What to call the village (default: its tag)
        """
        imported = await call.run(read_export, await call.read(file), now())

        def revise(old: Village | None) -> Village:
            # An export does not say what is boosted.
            return replace(imported.village, boosted=old.boosted) if old else imported.village

        async with call.db.transaction():
            change = await villages_of(call).receive(imported.tag, name, revise)
            reminders = await timer_reminders.after_import(call, change.after)
        return replies.imported(change, [*imported.notes, *reminders])

    @slash("set", example="town_hall:9 levels:archer 5, no golem", private=True, suggest=VILLAGES)
    async def set_(
        self,
        call: Call,
        town_hall: TownHall | None = None,
        space: Space | None = None,
        levels: str | None = None,
        boosted: str | None = None,
        spell_space: Range[int, 0, 50] | None = None,
        castle: Range[int, 0, 50] | None = None,
        village: str | None = None,
    ) -> Reply:
        """Type in a village, or change only what you name

        Args:
            town_hall: Its Town Hall. A new village starts maxed for it
            space: The total space in your army camps
            levels: Such as archer 6, Giants lvl5; pekka max, no golem
            boosted: The super troops that you have boosted, or none
            spell_space: The total space for spells
            castle: Your Clan Castle's level
            village: The village to change, or a name for a new one (default: the one in use)
        """
        edit = Edit(town_hall, space, spell_space, castle, levels, boosted)
        if edit == Edit():
            raise Refusal("Say what to set, as in `/troops set town_hall:9 levels:archer 5`.")
        async with call.db.transaction():
            change = await villages_of(call).edit(village, edit.apply)
            await timer_reminders.drop_ended(call, change.after)
        return replies.edited(change)

    @slash("show", suggest=VILLAGES)
    async def show(self, call: Call, village: str | None = None) -> Reply:
        """Your levels against the maximum for your Town Hall

        Args:
            village: Its name or tag (default: the one in use)
        """
        saved = await villages_of(call).find(village)
        return replies.card(saved, await call.run(draw_card, saved.village))

    @slash("list", private=True)
    async def list_(self, call: Call) -> Reply:
        """Your villages"""
        return replies.village_list(await villages_of(call).all())

    @slash("use", example="village:Mini", private=True, suggest=VILLAGES)
    async def use(self, call: Call, village: str) -> Reply:
        """Switch to another of your villages

        Args:
            village: Its name or tag
        """
        store = villages_of(call)
        await store.use(await store.find(village))
        return replies.village_list(await store.all())

    @slash("delete", example="village:Mini", private=True, suggest=VILLAGES)
    async def delete(self, call: Call, village: str | None = None) -> Reply:
        """Remove a village, with its loot log and reminders

        Args:
            village: Its name or tag. Needed when you have several
        """
        store = villages_of(call)
        if village is None and len(await store.all()) > 1:
            raise Refusal("You have several villages. Name one: `/troops delete village:Mini`")
        saved = await store.find(village)
        await store.delete(saved)
        return replies.village_list(await store.all(), f"Deleted {saved.name}")

    @slash("link", example="tag:#2PP0JYRQ", private=True)
    async def link(self, call: Call, tag: str, name: str | None = None) -> Reply:
        """Save a village from its player tag, if this bot's host has an API key

        Args:
            tag: The tag under your name in your profile
            name: What to call the village (default: your name in the game)
        """
        return await _from_api(call, parse_tag(tag), name)

    @slash("refresh", private=True, suggest=VILLAGES)
    async def refresh(self, call: Call, village: str | None = None) -> Reply:
        """Read a village's levels from the game again, by its tag

        Args:
            village: Its name or tag (default: the one in use)
        """
        saved = await villages_of(call).find(village)
        if not saved.tag:
            raise Refusal(
                f"{quote(saved.name)} has no tag. Use `/troops link` or `/troops import`."
            )
        return await _from_api(call, saved.tag, saved.name)


async def _from_api(call: Call, tag: str, name: str | None) -> Reply:
    player = read_player(await fetch_player(call, tag))
    async with call.db.transaction():
        change = await villages_of(call).receive(
            tag, name, lambda old: keep_capacities(player.village, old), player.player_name
        )
        await timer_reminders.drop_ended(call, change.after)
    return replies.linked(change, player.notes)
