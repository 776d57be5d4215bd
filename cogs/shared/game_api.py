"""Fetch a player from the official Clash of Clans API."""

import asyncio
import logging
import re
from functools import cache
from importlib import import_module
from typing import Any

import aiohttp

from cogs.runtime.call import Call
from solver.common.errors import Refusal

log = logging.getLogger(__name__)

# clashy.py retries a server error after 1 s, then 3 s, and would go on for 25 s.
TIMEOUT_SECONDS = 8.0

_TROUBLES = {
    403: "refused this bot's key. The host must check COC_API_TOKEN",
    429: "is getting too many requests. Try again in a minute",
    503: "is down for maintenance. Try again when the game is back",
}
_WRONG_ADDRESS = (
    "does not accept this bot's key from its IP address. "
    "The host must make a key for that address, or set COC_API_URL to a proxy"
)


async def fetch_player(call: Call, tag: str) -> Any:
    settings = call.app.settings
    if not settings.coc_api_token:
        raise Refusal(
            "This bot's host has not set COC_API_TOKEN, so I can't look up tags. "
            "Use `/troops import` with the game's Data Export, which also has your camp sizes."
        )
    token = settings.coc_api_token.get_secret_value().strip()
    await call.acknowledge()
    coc = await asyncio.to_thread(import_module, "coc")  # Too slow for start-up or the event loop.
    client = _lean(coc.Client)(base_url=settings.coc_api_url, cache_max_size=0)
    try:
        await client.login_with_tokens(token)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await client.http.get_player(tag)
    except coc.NotFound:
        raise Refusal(f"No player has the tag {tag}. It is under your name in the game.") from None
    except coc.HTTPException as error:
        invalid_ip = error.reason == "accessDenied.invalidIp"
        trouble = _WRONG_ADDRESS if invalid_ip else _TROUBLES.get(error.status, "is having trouble")
    except TimeoutError:
        trouble = "did not answer in time. Try again later"
    except (aiohttp.ClientError, ValueError, AttributeError, re.error):
        # The last three are how clashy.py meets a body that is not the JSON that it expects.
        trouble = "could not be reached. Try again later"
    finally:
        await client.close()
    log.info("The Clash of Clans API %s", trouble)
    raise Refusal(f"The Clash of Clans API {trouble}. Nothing was changed.")


@cache
def _lean(client: type) -> Any:
    """Logging in would parse megabytes of game data, which a raw reply does not need."""
    return type("LeanClient", (client,), {"_load_static": lambda _: None})
