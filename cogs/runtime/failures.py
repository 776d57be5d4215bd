"""What a user is told when their command fails."""

import logging
import secrets

from solver.common.errors import Refusal

log = logging.getLogger(__name__)

RESTARTING = "I am restarting. Try again in a minute."
SAVED = "Your change was saved, so do not repeat it. I could not finish my answer."


class Unfinished(Refusal):
    """The bot could not see a command through, though nothing was wrong with its options."""


def explain(error: Exception, command: str, *, saved: bool) -> str:
    """`saved` is whether the command had already written, which is never reported as failed."""
    if isinstance(error, Refusal):
        return SAVED if saved and isinstance(error, Unfinished) else str(error)
    reference = secrets.token_hex(4)
    log.error("/%s failed (reference %s)", command, reference, exc_info=error)
    fault = f"Something went wrong on my side. The host can find it in the log as {reference}."
    return f"{SAVED} {fault}" if saved else fault
