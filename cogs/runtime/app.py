"""The long-lived parts that every command shares."""

from __future__ import annotations

import asyncio
import pickle
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

if TYPE_CHECKING:
    from cogs.runtime.commands import Handler
    from cogs.runtime.jobs.workers import Workers
    from cogs.runtime.settings import Settings
    from db.engine.database import Database

# As pickled. Live objects take several times as much.
CACHED_BYTES = 5_000_000


def _answer_cache() -> LRUCache[Hashable, tuple[Hashable, Any]]:
    """Each value is a problem with its answer, so that both count towards the size."""
    return LRUCache(CACHED_BYTES, getsizeof=lambda pair: min(len(pickle.dumps(pair)), CACHED_BYTES))


@dataclass
class App:
    settings: Settings
    db: Database
    handlers: Mapping[str, Handler]
    workers: Workers
    # Long searches have their own lane, so that they never hold up a quick command.
    searches: Workers
    answers: LRUCache[Hashable, tuple[Hashable, Any]] = field(default_factory=_answer_cache)
    _turns: WeakValueDictionary[Hashable, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def turn(self, key: Hashable) -> asyncio.Lock:
        """The lock for a user or a problem. It lasts only while someone holds or awaits it."""
        return self._turns.setdefault(key, asyncio.Lock())
