from discord.ext.commands import GroupCog

from cogs.runtime.call import Call
from cogs.runtime.commands import slash
from cogs.runtime.reply import Action, Button, File, Reply
from db.privacy import PersonalData
from solver.common.archives import json_file


class Privacy(GroupCog, name="privacy", description="Export or erase all that I keep about you"):
    @slash("export", private=True)
    async def export(self, call: Call) -> Reply:
        """Everything that I keep about you, as a file"""
        rows = await PersonalData(call.db, call.user_id).rows()
        kept = [f"{table.replace('_', ' ')}: {len(each):,}" for table, each in rows.items() if each]
        return Reply(
            "Your data",
            "\n".join(kept) or "I keep nothing about you.",
            files=[File(*await call.run(json_file, "warcamp-data", rows))],
            data=rows,
        )

    @slash("delete", private=True)
    async def delete(self, call: Call, confirm: bool = False) -> Reply:
        """Erase everything that I keep about you

        Args:
            confirm: Erase it now, without asking again
        """
        if confirm:
            await PersonalData(call.db, call.user_id).erase()
            await call.db.empty_log()
            return Reply("Erased", "I keep nothing about you now.", data={"deleted": True})
        return Reply(
            "Erase all of your data?",
            "That is every village, army, log, reminder, match and city, in every server, and it "
            "cannot be undone. For a copy first, use `/privacy export`.\n"
            "Nothing is erased until you confirm: `/privacy delete confirm:yes`",
            controls=[
                Button("Erase it all", Action("privacy delete", {"confirm": True}, replace=True))
            ],
            data={"deleted": False},
        )
