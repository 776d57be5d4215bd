"""The daily ore that each league pays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from solver.clans.gamedata.levels import Ore
from solver.clans.gamedata.library import ores, read_library


@dataclass(frozen=True)
class League:
    """Its id is the API's `leagueTier.id`."""

    id: int
    name: str
    # The star bonus, for the Town Halls that the data lists.
    ore: Mapping[int, Ore] = field(compare=False, repr=False)

    def daily_ore(self, town_hall: int) -> Ore:
        """A Town Hall above those listed counts as the highest of them."""
        listed = [hall for hall in self.ore if hall <= town_hall]
        return self.ore[max(listed)] if listed else Ore()


@cache
def leagues() -> Mapping[int, League]:
    """From Unranked upwards."""
    return {
        row["_id"]: League(
            row["_id"],
            row["name"],
            {pay["townhall_level"]: Ore(*ores(pay["star_bonus"])) for pay in row["rewards"]},
        )
        for row in read_library()["league_tiers"]
    }
