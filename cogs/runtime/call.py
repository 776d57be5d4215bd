"""One use of a command: who asked, where, and the means to answer."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from discord.utils import utcnow

from cogs.runtime.app import App
from cogs.runtime.game_api.lookups import Json, Lookups
from db.engine.database import Database
from solver.common.errors import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MAX_FILE_BYTES = 1_000_000
JOB_SECONDS = 30
# Leaves room for a first search to compile on a busy machine.
SEARCH_JOB_SECONDS = 300


@dataclass(frozen=True)
class UploadedFile:
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


@dataclass
class Call:
    """Each front end fills in `acknowledge` and `progress`."""

    app: App
    user_id: int
    user_name: str
    on_discord: bool = False
    server_id: int | None = None
    manages_server: bool = False
    # The channel of the command, if the bot can also post there unasked.
    channel_id: int | None = None

    @property
    def db(self) -> Database:
        return self.app.db

    @property
    def server(self) -> int:
        """The server's id, for a command that makes no sense outside one."""
        if self.server_id is None:
            raise Refusal("This command needs a Discord server. Use it in one of its channels.")
        return self.server_id

    @property
    def game_api(self) -> Lookups:
        return Lookups(self._ask_game)

    async def acknowledge(self) -> None:
        """Tell Discord that an answer is coming. A public command does so before it writes."""

    async def progress(self, text: str) -> None:
        """Show how far a long job has come, until the answer replaces it."""

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a solver function in a worker. A user gets one worker at a time."""
        await self.acknowledge()
        async with self.app.turn(self.user_id):
            return await self.app.workers.run(partial(job, *args, **kwargs), JOB_SECONDS)

    async def solve(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `run`, for a pure function of hashable values: equal problems share one answer."""
        problem = (job, args, *kwargs.items())
        answers = self.app.answers
        if problem not in answers:
            await self.acknowledge()
            async with self.app.turn(self.user_id), self.app.turn(problem):
                if problem not in answers:
                    work = partial(job, *args, **kwargs)
                    answers[problem] = problem, await self.app.workers.run(work, JOB_SECONDS)
        answer: T = answers[problem][1]
        return answer

    async def search(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `run`, in the low-priority lane for long searches."""
        await self.acknowledge()
        return await self.app.searches.run(partial(job, *args, **kwargs), SEARCH_JOB_SECONDS)

    async def read(self, file: UploadedFile) -> bytes:
        if file.size <= MAX_FILE_BYTES:
            await self.acknowledge()
            content = await file.fetch()
            # A pipe does not know its size beforehand.
            if len(content) <= MAX_FILE_BYTES:
                return content
        raise Refusal("That file is over 1 MB, which is the most that I read.")

    async def _ask_game(self, path: str, cache_seconds: int) -> Json:
        await self.acknowledge()
        return await self.app.game_api.get(path, cache_seconds)


def precise_now() -> float:
    """Unix time. This is the program's one clock, and tests can move it."""
    return utcnow().timestamp()


def now() -> int:
    return int(precise_now())


def explain(error: Exception, command: str) -> str:
    """The sentence that a user reads when their command fails."""
    if isinstance(error, Refusal):
        return str(error)
    reference = secrets.token_hex(4)
    log.error("/%s failed (reference %s)", command, reference, exc_info=error)
    return f"Something went wrong on my side. The host can find it in the log as {reference}."
