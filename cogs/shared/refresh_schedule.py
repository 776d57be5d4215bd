"""When a linked village is next read from the game."""

from cogs.runtime.call import Call, now
from db.timed_work import Agenda
from db.villages import SavedVillage

REFRESH = "village refresh"
REFRESH_SECONDS = 6 * 3600


async def keep_refreshed(call: Call, saved: SavedVillage) -> None:
    """Call it in the transaction that links the village."""
    agenda, key = Agenda(call.db, user_id=call.user_id), str(saved.id)
    # Setting it again would count as a change to take back.
    if all(work.key != key for work in await agenda.all(REFRESH)):
        at, options = now() + REFRESH_SECONDS, {"village_id": saved.id}
        await agenda.set(REFRESH, at, options, key=key, village_id=saved.id)
