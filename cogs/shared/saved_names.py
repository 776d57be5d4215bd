"""The names of what a player has saved, for autocomplete."""

from cogs.runtime.call import Call
from db.armies import Armies
from db.catalogues import Catalogues


async def army_names(call: Call) -> list[str]:
    return list(dict.fromkeys(each.name for each in await Armies(call.db, call.user_id).all()))


async def catalogue_names(call: Call) -> list[str]:
    return list(await Catalogues(call.db, call.user_id).sizes())
