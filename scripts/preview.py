"""Open the bot in simcord's imitation of Discord, in a browser, with no token."""

import argparse
import asyncio
import shutil
import webbrowser
from contextlib import suppress
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.imitation import imitation
from tests.support.tour import TOUR, take_step

VIEWPORTS = {"desktop": (960, 1800), "phone": (390, 1800)}


async def browse(database):
    async with imitation(database) as (env, server):
        player = server.join("Chief", manager=True)
        await player.types("help")
        async with env.preview(server.channel, viewers=[player.actor], layout="channel") as preview:
            print(f"Open {preview.url} and type a command. Ctrl-C stops it.", flush=True)
            webbrowser.open(preview.url)
            await preview.wait_closed()


async def photograph(database, folder, only):
    from playwright.async_api import BrowserType

    # simcord has no setting for the browser, and would ask for Playwright's own download.
    if chromium := shutil.which("chromium") or shutil.which("google-chrome"):
        BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium)
    async with imitation(database) as (env, server):
        player = server.join("Chief", manager=True)
        async with env.preview(server.channel, viewers=[player.actor]) as preview:
            for command, options in TOUR:
                answer = await take_step(player, command, options)
                for device, size in VIEWPORTS.items() if not only or command in only else ():
                    path = folder / f"{command.replace(' ', '-')}-{device}.png"
                    await preview.screenshot(path, target=answer.message, viewport=size)
                    print(path, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="Photograph each reply")
    parser.add_argument("--only", nargs="+", metavar="COMMAND", help="Photograph only these")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        database = Path(scratch) / "preview.db"
        if arguments.screenshots:
            arguments.screenshots.mkdir(parents=True, exist_ok=True)
            asyncio.run(photograph(database, arguments.screenshots, arguments.only))
        else:
            asyncio.run(browse(database))


if __name__ == "__main__":
    main()
