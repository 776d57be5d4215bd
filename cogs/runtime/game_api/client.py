"""The process's one connection to the API: throttled, cached and shared.

It takes clashy.py's throttle but not its requests, which count their cache in entries and not in
bytes, retry for 25 s, and crash on an error page that is not JSON.
"""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from importlib import import_module
from typing import Any

import aiohttp
from cachetools import TLRUCache

from cogs.runtime.game_api.errors import (
    ApiError,
    Maintenance,
    Misconfigured,
    NoKey,
    NotFound,
    Throttled,
    Unavailable,
)

REQUESTS_PER_SECOND = 30
TIMEOUT_SECONDS = 8.0
CACHED_BYTES = 20_000_000
# A player's request waits in the throttle behind no more polls than this.
POLLS_AT_ONCE = 8
# How long polling stops after a 429 or during maintenance.
PAUSE_SECONDS = 60

NO_KEY = "This bot's host has not set COC_API_TOKEN, so I can't look anything up in the game."
_CACHED_STATUSES = (HTTPStatus.OK, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_PAUSING_STATUSES = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
# What the cache spends on an entry beside its body.
_ENTRY_BYTES = 500


class AccessDenied(Misconfigured):
    """A bad key, or a private war log: the API answers both alike."""


@dataclass(frozen=True)
class _Response:
    status: int
    body: bytes
    fresh_seconds: int


class GameApi:
    def __init__(self, url: str = "", key: str = "", *, rate: float = REQUESTS_PER_SECOND) -> None:
        self._url = url.rstrip("/")
        self._key = key
        self._rate = rate
        self._session: aiohttp.ClientSession | None = None
        self._throttle: Any = None
        self._cache: TLRUCache[str, _Response] = TLRUCache(
            CACHED_BYTES,
            ttu=lambda _, response, now: now + response.fresh_seconds,
            timer=lambda: time.monotonic(),
            getsizeof=lambda response: min(len(response.body) + _ENTRY_BYTES, CACHED_BYTES),
        )
        self._in_flight: dict[str, asyncio.Task[_Response]] = {}
        self._poll_places = asyncio.Semaphore(POLLS_AT_ONCE)
        self._pause: tuple[float, _Response] | None = None

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    async def get(self, path: str, cache_seconds: int, *, poll: bool = False) -> dict[str, Any]:
        """The reply's JSON, as a copy of the caller's own. A `poll` gives way to players."""
        if not self._key:
            raise NoKey(NO_KEY)
        if poll:
            async with self._poll_places:
                response = self._pausing_response() or await self._shared(path, cache_seconds)
        else:
            response = await self._shared(path, cache_seconds)
        data = _json_object(response.body)
        if response.status != HTTPStatus.OK or data is None:
            raise self._error(response.status, data)
        return data

    async def close(self) -> None:
        for request in self._in_flight.values():
            request.cancel()
        if self._session:
            await self._session.close()

    def _pausing_response(self) -> _Response | None:
        return self._pause[1] if self._pause and time.monotonic() < self._pause[0] else None

    async def _shared(self, path: str, cache_seconds: int) -> _Response:
        if cached := self._cache.get(path):
            return cached
        if path not in self._in_flight:
            request = self._in_flight[path] = asyncio.create_task(self._fetch(path, cache_seconds))
            request.add_done_callback(lambda _: self._in_flight.pop(path))
        return await asyncio.shield(self._in_flight[path])

    async def _fetch(self, path: str, cache_seconds: int) -> _Response:
        session = self._session or await self._connect()
        try:
            async with self._throttle, session.get(self._url + path) as reply:
                # The header gives what is left of the API's own cache time.
                left = re.search(r"max-age=(\d+)", reply.headers.get("Cache-Control", ""))
                fresh = min(int(left[1]), cache_seconds) if left else cache_seconds
                response = _Response(reply.status, await reply.read(), fresh)
        except TimeoutError:
            raise _told(Unavailable, "did not answer in time. Try again later") from None
        except aiohttp.ClientConnectorCertificateError:
            advice = "The host must check COC_API_URL and this machine's root certificates"
            raise _told(Misconfigured, f"has a certificate that I can't verify. {advice}") from None
        except (aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError):
            raise _wrong_address() from None
        except aiohttp.ClientError:
            raise _told(Unavailable, "could not be reached. Try again later") from None
        if response.status in _CACHED_STATUSES:
            self._cache[path] = response
        elif response.status in _PAUSING_STATUSES:
            self._pause = time.monotonic() + PAUSE_SECONDS, response
        return response

    async def _connect(self) -> aiohttp.ClientSession:
        # Importing clashy.py is too slow for start-up, and for the event loop.
        coc = await asyncio.to_thread(import_module, "coc")
        if not self._session:
            self._throttle = coc.BasicThrottler(1 / self._rate)
            self._session = aiohttp.ClientSession(
                headers={"Authorization": f"Bearer {self._key}", "Accept": "application/json"},
                timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
            )
        return self._session

    def _error(self, status: int, data: dict[str, Any] | None) -> ApiError:
        match status, data:
            case HTTPStatus.TOO_MANY_REQUESTS, _:
                return _told(Throttled, "is getting too many requests. Try again in a minute")
            case HTTPStatus.SERVICE_UNAVAILABLE, _:
                return _told(Maintenance, "is down for maintenance. Try again when it is over")
            case HTTPStatus.FORBIDDEN, {"reason": "accessDenied.invalidIp"}:
                return _told(
                    Misconfigured,
                    "does not accept this bot's key from its IP address. "
                    "The host must make a key for that address, or set COC_API_URL to a proxy",
                )
            case HTTPStatus.FORBIDDEN, dict():
                return _told(
                    AccessDenied, "refused this bot's key. The host must check COC_API_TOKEN"
                )
            case HTTPStatus.NOT_FOUND, dict() if self._url.endswith("/v1"):
                return NotFound("Nothing in the game has that tag.")
            case HTTPStatus.NOT_FOUND | HTTPStatus.OK, _:
                return _wrong_address()
            case _:
                return _told(Unavailable, "is having trouble. Try again later")


def _json_object(body: bytes) -> dict[str, Any] | None:
    with suppress(ValueError):
        if isinstance(data := json.loads(body), dict):
            return data
    return None


def _wrong_address() -> ApiError:
    return _told(
        Misconfigured,
        "is not at the address that I have. The host must check COC_API_URL, which ends in /v1",
    )


def _told(kind: type[ApiError], trouble: str) -> ApiError:
    return kind(f"The Clash of Clans API {trouble}.")
