"""Turn a Reply into a Discord message that is within Discord's limits."""

import asyncio
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from cogs.runtime.discord.presses import custom_ids
from cogs.runtime.reply import COMMAND_MARKUP, Button, Control, File, Link, Menu, Reply
from db.engine.database import Database
from db.engine.trouble import StorageTrouble
from solver.common.errors import Refusal
from solver.common.text import shorten

log = logging.getLogger(__name__)

T = TypeVar("T")

COLOUR = 0xE69F00
MAX_BUTTON_URL = 512
MAX_CHOICES = 25
# Discord takes 10 MiB in all, and a picture may go with the files.
MAX_UPLOAD_BYTES = 9_000_000
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>@]|:(?=//)|^ *(?:[-#+]|\d+[.)](?=\s))", re.MULTILINE)


@dataclass(frozen=True)
class Message:
    embed: discord.Embed
    files: list[discord.File]
    view: discord.ui.View

    def to_send(self) -> dict[str, Any]:
        return {"embed": self.embed, "files": self.files, "view": self.view}

    def to_edit(self) -> dict[str, Any]:
        return {"content": None, "embed": self.embed, "attachments": self.files, "view": self.view}


def escape(text: str) -> str:
    """Make text inert in Discord's markdown, except for commands in backticks."""
    parts = COMMAND_MARKUP.split(text)
    parts[::2] = [_MARKDOWN.sub(lambda m: f"{m[0][:-1]}\\{m[0][-1]}", part) for part in parts[::2]]
    parts[1::2] = [f"`{command}`" for command in parts[1::2]]
    return "".join(parts)


def menu_pages(items: Sequence[T]) -> list[Sequence[T]]:
    """Cut a list into stretches that each fit in one menu."""
    return [items[at : at + MAX_CHOICES] for at in range(0, len(items), MAX_CHOICES)]


async def compose(reply: Reply, db: Database, owner_id: int) -> Message:
    """Only `owner_id` can press the message's controls, unless they are for anyone."""
    embed, files = _embed(reply), list(reply.files)
    if len(embed) > 6000 or len(embed.fields) > 25 or len(embed.description or "") > 4096:
        opening = escape(shorten(reply.text, 1000))
        embed = _embed(Reply(reply.title, footer="The whole answer is in the attached file."))
        embed.description = opening
        files.append(File("answer.txt", reply.plain().encode()))

    if _size(files) > MAX_UPLOAD_BYTES:
        files = [await asyncio.to_thread(_zipped, files)]
    attachments = [discord.File(BytesIO(file.content), file.name) for file in files]
    if picture := reply.picture:
        alt = shorten(picture.alt, 1024)
        attachments.append(discord.File(BytesIO(picture.content), picture.name, description=alt))
        embed.set_image(url=f"attachment://{picture.name}")
    return Message(embed, attachments, await _view(reply.controls, db, owner_id))


async def compose_refusal(
    reason: str, controls: Sequence[Control], db: Database, owner_id: int
) -> dict[str, Any]:
    """The arguments for sending it, or for editing a message into it."""
    # Escaping can double its length, and a message holds 2,000 characters.
    content = {"content": escape(shorten(reason, 990))}
    return {**content, "view": await _view(controls, db, owner_id)} if controls else content


def _size(files: Sequence[File]) -> int:
    return sum(len(file.content) for file in files)


def _zipped(files: Sequence[File]) -> File:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.content)
    if buffer.tell() > MAX_UPLOAD_BYTES:
        raise Refusal("That is more than Discord will carry, even zipped. Ask this bot's host.")
    return File(f"{PurePath(files[0].name).stem}.zip", buffer.getvalue())


def _embed(reply: Reply) -> discord.Embed:
    paragraphs = [escape(reply.text)]
    if reply.code:
        paragraphs.append("```\n" + reply.code.replace("`", "ˋ") + "\n```")
    paragraphs += [
        f"[{each.label}]({each.url})"
        for each in reply.controls
        if isinstance(each, Link) and len(each.url) > MAX_BUTTON_URL
    ]
    embed = discord.Embed(
        title=_fitted(reply.title, 256),
        description="\n".join(filter(None, paragraphs)),
        colour=COLOUR,
    )
    for field in reply.fields:
        for position, text in enumerate(_pieces(_unbroken(field.text), 1024)):
            name = "\N{ZERO WIDTH SPACE}" if position else _fitted(field.name, 256)
            embed.add_field(name=name, value=text, inline=field.inline)
    if reply.footer:
        # A footer shows no markdown at all.
        embed.set_footer(text=shorten(COMMAND_MARKUP.sub(r"\1", reply.footer), 2048))
    return embed


def _unbroken(text: str) -> str:
    """On a phone, "3 × Rage" would otherwise wrap between the count and the name."""
    return re.sub(r"(?<=\d) × ", "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}", text)


def _fitted(text: str, limit: int) -> str:
    """Shortened and then escaped. Cutting escaped text could open a pair of backticks."""
    length = limit
    while len(escaped := escape(shorten(text, length))) > limit:
        length -= (len(escaped) - limit + 1) // 2
    return escaped


def _pieces(text: str, limit: int) -> Iterator[str]:
    """Long text split between lines or words where it can be, and then each piece escaped."""
    while text:
        cut = _last_break(text, limit)
        while len(piece := escape(text[:cut])) > limit:
            cut = _last_break(text, cut - (len(piece) - limit + 1) // 2)
        yield piece
        text = text[cut:].lstrip()


def _last_break(text: str, most: int) -> int:
    if len(text) <= most:
        return len(text)
    breaks = (text.rfind(space, 1, most + 1) for space in "\n ")
    return next((at for at in breaks if at > 0), most)


async def _view(controls: Sequence[Control], db: Database, owner_id: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    try:
        pressable = [each for each in controls if not isinstance(each, Link)]
        ids = iter(await custom_ids(db, owner_id, pressable))
    except StorageTrouble as trouble:
        log.warning("Answering without buttons: %s", trouble)
        controls, ids = [each for each in controls if isinstance(each, Link)], iter(())
    for control in controls:
        match control:
            case Link(label, url) if len(url) <= MAX_BUTTON_URL:
                view.add_item(discord.ui.Button(label=shorten(label, 80), url=url))
            case Button(label):
                view.add_item(discord.ui.Button(label=shorten(label, 80), custom_id=next(ids)))
            case Menu():
                view.add_item(_select(control, next(ids)))
    # Presses are routed by custom id, so discord.py need not keep the view in memory.
    view.stop()
    return view


def _select(menu: Menu, custom_id: str) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=shorten(choice.label, 100),
            value=choice.value,
            description=shorten(choice.detail, 100) or None,
        )
        for choice in menu.choices[:MAX_CHOICES]
    ]
    return discord.ui.Select(
        placeholder=shorten(menu.label, 150), options=options, custom_id=custom_id
    )
