from discord.ext.commands import Cog

from cogs.runtime.call import Call
from cogs.runtime.commands import Handler, slash
from cogs.runtime.reply import Action, Choice, Field, Menu, Reply
from solver.common.names import Names

_START = (
    "1. In the game, open Settings, More Settings, Data Export, and press Copy.\n"
    "2. Paste it into a text file and send that with `/troops import`. "
    "Or just type `/troops set town_hall:9`.\n"
    "3. Type `/army` for war or `/farm` for loot, and press Copy Army."
)
_NOTICE = "Warcamp is unofficial fan content, and is not endorsed by Supercell."
_FIRST = ("troops", "army", "farm")


def _topics(call: Call) -> dict[str, list[Handler]]:
    """The commands under each top-level name, with those that a new player needs first."""
    topics: dict[str, list[Handler]] = {name: [] for name in _FIRST}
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
        choices = [Choice(f"/{name}", name, _purpose(each[0])) for name, each in topics.items()]
        menu = Menu("Explain a command", Action("help", replace=True), "command", choices)
        if command is None:
            shown = [handler for handlers in topics.values() for handler in handlers]
            title, text = "Warcamp", _START
            fields = [
                Field(f"/{name}: {_purpose(handlers[0])}", "\n".join(map(_example, handlers)))
                for name, handlers in topics.items()
            ]
        else:
            names = Names("command", ((name, name) for name in topics))
            topic = names.find(command.strip("/ ").partition(" ")[0])
            shown = topics[topic]
            title, text = f"/{topic}", _purpose(shown[0])
            fields = [Field(f"/{each.name}", _in_full(each, len(shown) == 1)) for each in shown]
        data = {"commands": {each.name: _example(each).strip("`") for each in shown}}
        return Reply(title, text, fields, footer=_NOTICE, controls=[menu], data=data)


def _purpose(handler: Handler) -> str:
    assert handler.command
    return (handler.command.parent or handler.command).description


def _example(handler: Handler) -> str:
    return f"`{f'/{handler.name} {handler.example}'.strip()}`"


def _in_full(handler: Handler, alone: bool) -> str:
    assert handler.command
    options = [f"• {each.display_name}: {each.description}" for each in handler.command.parameters]
    return "\n".join([*[handler.command.description] * (not alone), *options, _example(handler)])
