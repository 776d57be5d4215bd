from collections.abc import Iterable

from discord.ext.commands import Cog

from cogs.runtime.call import Call
from cogs.runtime.commands import action, slash
from cogs.runtime.handlers import Handler
from cogs.runtime.reply import Action, Choice, Field, Menu, Reply
from solver.clans.gamedata.updates import DATA_DATE, DATA_DAY
from solver.common.names import Names

_START = (
    "1. In Clash of Clans, open Settings, More Settings, Data Export, and press Copy.\n"
    "2. Paste it to me in a DM, or send it as a file with `/troops import`.\n"
    "3. Type `/army` for war or `/farm` for loot, and press Copy Army.\n"
    "To try it first: `/army town_hall:9`"
)
_NOTICE = f"Clash of Clans data of {DATA_DAY}. Unofficial fan content, not endorsed by Supercell."
_SUBJECTS = {
    "Clash of Clans: your village": ("troops",),
    "Clash of Clans: armies": ("army", "armies", "zap", "tradeoff", "catalogue"),
    "Clash of Clans: loot": ("farm", "raid", "loot"),
    "Clash of Clans: upgrades": ("upgrades", "plan", "remind"),
    "Clash of Clans: clan and wars": ("clan", "war"),
    "Clash Royale: elixir": ("elixir",),
    "Lord of Ultima: cities": ("city",),
    "Your data": ("undo", "privacy", "help"),
}


def _topics(call: Call) -> dict[str, list[Handler]]:
    """The commands under each top-level name."""
    topics: dict[str, list[Handler]] = {}
    for handler in call.app.handlers.values():
        if handler.command:
            topics.setdefault(handler.name.split()[0], []).append(handler)
    return topics


async def _topic_names(call: Call) -> list[str]:
    return list(_topics(call))


class Help(Cog):
    @slash("help", example="command:army", private=True, suggest={"command": _topic_names})
    async def help(self, call: Call, command: str | None = None) -> Reply:
        """What to type first, and each command with an example

        Args:
            command: A command to explain in full
        """
        topics = _topics(call)
        if command is None:
            everything = [handler for handlers in topics.values() for handler in handlers]
            # The terminal may have no menu.
            text = _START if call.on_discord else f"{_START}\nFor one command: `/help command:army`"
            return _page("Warcamp", text, [], everything)
        topic = Names("command", ((name, name) for name in topics)).find(
            command.strip("/ ").partition(" ")[0]
        )
        shown = topics[topic]
        fields = [Field(f"/{each.name}", _in_full(each, len(shown) == 1)) for each in shown]
        return _page(f"/{topic}", _purpose(shown[0]), fields, shown)

    @action("help subject")
    async def subject(self, call: Call, subject: str) -> Reply:
        known = _topics(call)
        topics = {name: known[name] for name in _SUBJECTS.get(subject, ()) if name in known}
        fields = [
            Field(f"/{name}: {_purpose(handlers[0])}", "\n".join(map(_example, handlers)))
            for name, handlers in topics.items()
        ]
        choices = [Choice(f"/{name}", name, _purpose(each[0])) for name, each in topics.items()]
        explain = Menu("Explain a command", Action("help", replace=True), "command", choices)
        shown = [handler for handlers in topics.values() for handler in handlers]
        return _page(subject, "", fields, shown, *([explain] if choices else []))


def _page(
    title: str, text: str, fields: list[Field], shown: Iterable[Handler], *menus: Menu
) -> Reply:
    choices = [
        Choice(subject, subject, " ".join(f"/{name}" for name in names))
        for subject, names in _SUBJECTS.items()
    ]
    subjects = Menu("Choose a subject", Action("help subject", replace=True), "subject", choices)
    data = {
        "commands": {each.name: _example(each).strip("`") for each in shown},
        "game_data": DATA_DATE.isoformat(),
    }
    return Reply(title, text, fields, footer=_NOTICE, controls=[*menus, subjects], data=data)


def _purpose(handler: Handler) -> str:
    assert handler.command
    return (handler.command.parent or handler.command).description


def _example(handler: Handler) -> str:
    return f"`{f'/{handler.name} {handler.example}'.strip()}`"


def _in_full(handler: Handler, alone: bool) -> str:
    assert handler.command
    opening = [] if alone else [handler.command.description]
    options = [f"• {each.display_name}: {each.description}" for each in handler.command.parameters]
    return "\n".join([*opening, *options, _example(handler)])
