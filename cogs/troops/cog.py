from discord.app_commands import Range
from discord.ext.commands import GroupCog

from cogs.runtime.call import Call, UploadedFile
from cogs.runtime.commands import Upload, action, message_command, slash
from cogs.runtime.reply import Reply
from cogs.shared import timer_reminders
from cogs.shared.undo import undoable
from cogs.shared.village_choice import Space, TownHall, village_names, villages_of
from cogs.troops import arrivals, edits, replies
from solver.clans.village.card import TITLES, Section, draw_card, sections
from solver.clans.village.edit import Edit
from solver.clans.village.tags import parse_tag
from solver.common.errors import Refusal
from solver.common.text import quote

VILLAGES = {"village": village_names}


class Troops(GroupCog, name="troops", description="Save your villages and their troop levels"):
    @slash("import", example="file:export.json", private=True)
    async def import_(
        self, call: Call, file: Upload, name: str | None = None, older: bool = False
    ) -> Reply:
        """Save a village from the game's Data Export (Settings, More Settings)

        Args:
            file: The export in a text file. On a phone, paste it to me in a DM instead
            name: What to call the village (default: such as TH14 Main)
            older: Take it even if the saved export is newer
        """
        return await arrivals.from_export(call, await call.read(file), name, older)

    @message_command("Import village")
    async def import_message(self, call: Call, file: UploadedFile) -> Reply:
        return await arrivals.from_export(call, await call.read(file), None, older=False)

    @action("troops older")
    async def import_older(self, call: Call, text: str, name: str | None = None) -> Reply:
        return await arrivals.from_export(call, text.encode(), name, older=True)

    @slash(
        "set",
        example="town_hall:9 levels:archer 5, no golem",
        private=True,
        suggest={**VILLAGES, "style": edits.style_choices},
    )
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
        style: str | None = None,
        new: bool = False,
    ) -> Reply:
        """Type in a village, or change only what you name

        Args:
            town_hall: Its Town Hall. A new village starts maxed for it
            space: The total space in your army camps
            levels: Such as archer 6, Giants lvl5; pekka max, no golem. Also all 1, or th10 levels
            boosted: The super troops that you have boosted, or none
            spell_space: The total space for spells
            castle: Your Clan Castle's level
            village: The village to change, or a name for a new one (default: the one in use)
            style: The army style that /army and /upgrades follow, or none
            new: Make a new village, even if its name is close to another's
        """
        edit = Edit(town_hall, space, spell_space, castle, levels, boosted)
        return await edits.apply(call, edits.Setting(edit, style, village, new))

    @slash("show", suggest=VILLAGES)
    async def show(
        self, call: Call, village: str | None = None, part: Section | None = None
    ) -> Reply:
        """Your levels against the maximum for your Town Hall

        Args:
            village: Its name or tag (default: the one in use)
            part: One part of the card, drawn larger (default: all of it)
        """
        saved = await villages_of(call).find(village)
        if part and not sections(saved.village, part):
            raise Refusal(f"A TH{saved.village.town_hall} has no {TITLES[part].lower()}.")
        return replies.card(saved, await call.run(draw_card, saved.village, part), part)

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
        """Remove a village, with its loot log, goal, reminders and clan entry

        Args:
            village: Its name or tag. Needed when you have several
        """
        store = villages_of(call)
        async with undoable(call, "Deleted a village") as undo:
            if village is None and len(await store.names()) > 1:
                raise Refusal("You have several villages. Name one: `/troops delete village:Mini`")
            saved = await store.find(village)
            belongings = await store.belongings(saved)
            await store.delete(saved)
            undo.describe(f"Deleted the village {saved.name}")
        return undo.offered(replies.deleted(saved, belongings, await store.all()))

    @slash(
        "merge",
        example="village:My village into:Main",
        private=True,
        suggest={**VILLAGES, "into": village_names},
    )
    async def merge(self, call: Call, village: str, into: str | None = None) -> Reply:
        """Join a typed village to the same one from the game, with its loot log and reminders

        Args:
            village: The typed village, which goes
            into: The village that stays, with its levels (default: the one in use)
        """
        store = villages_of(call)
        async with undoable(call, "Merged two villages") as undo:
            gone, kept = await store.find(village), await store.find(into)
            if into is None and gone.id == kept.id and len(both := await store.all()) == 2:
                kept = both[1]
            if gone.tag and not kept.tag:
                gone, kept = kept, gone
            if gone.id == kept.id:
                raise Refusal("Name two villages: `/troops merge village:My village into:Main`")
            if gone.tag:
                raise Refusal(
                    f"{quote(gone.name)} and {quote(kept.name)} have different tags, "
                    "so they are two villages in the game."
                )
            had = await store.belongings(gone)
            moved = await store.merge(gone, kept)
            kept = await store.set_style(kept, kept.style or gone.style)
            await store.use(kept)
            await timer_reminders.drop_ended(call, kept)
            undo.describe(f"Merged {gone.name} into {kept.name}")
        dropped = {table: count for table, count in had.items() if table not in moved}
        return undo.offered(replies.merged(gone, kept, moved, dropped))

    @slash("link", example="tag:#2PP0JYRQ", private=True)
    async def link(self, call: Call, tag: str, name: str | None = None) -> Reply:
        """Save a village from its player tag, if this bot's host has an API key

        Args:
            tag: The tag under your name in your profile
            name: What to call the village (default: your name in the game)
        """
        return await arrivals.from_api(call, parse_tag(tag), name)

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
        return await arrivals.from_api(call, saved.tag, None)
