"""Write docs/commands.md from the command tree. A test fails while it is out of date."""

from itertools import groupby
from pathlib import Path

from cogs.runtime.commands import handlers_of, load_cogs

PAGE = Path(__file__).parents[1] / "docs/commands.md"
_OPENING = """# Command reference

Written by `python scripts/write_reference.py` from the command tree.

Commands that need neither a server nor a DM also run in the terminal:
`/troops import file:export.json` is
`warcamp troops import --file export.json`, `town_hall` is `--town-hall`, and a True/False option is
`--supers` or `--no-supers`. There, `--json` prints the result as data, and `--out FOLDER` says
where files go; by default pictures go to the user's cache folder and exports to the working folder.
A refusal goes to standard error with exit status 2. A private command answers only you.
"""
_TYPES = {
    "string": "text",
    "boolean": "True or False",
    "attachment": "file",
    "integer": "whole number",
}


def reference():
    commands = [each for each in handlers_of(load_cogs()).values() if each.command]
    commands.sort(key=_topic)
    lines = [_OPENING]
    for topic, group in groupby(commands, key=_topic):
        lines += [f"## /{topic}", ""]
        for handler in group:
            lines += _section(handler)
    return "\n".join(lines)


def _topic(handler):
    return handler.name.split()[0]


def _section(handler):
    command = handler.command
    lines = [f"### /{handler.name}", ""] if command.parent else []
    example = f"/{handler.name} {handler.example}".strip()
    private = " Private." if handler.private else ""
    lines += [f"{command.description}.{private} Example: `{example}`", ""]
    if command.parameters:
        lines += ["| Option | Takes | Meaning |", "|---|---|---|"]
        for each in command.parameters:
            name = f"`{each.display_name}`" + (" (required)" if each.required else "")
            lines.append(f"| {name} | {_takes(each)} | {each.description} |")
        lines.append("")
    return lines


def _takes(option):
    if option.choices:
        return ", ".join(f"`{choice.value}`" for choice in option.choices)
    if (
        option.min_value is not None
        and option.max_value is not None
        and option.type.name != "string"
    ):
        return f"{option.min_value:,.10g} to {option.max_value:,.10g}"
    return _TYPES.get(option.type.name, option.type.name)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
