"""What the leagues pay: a player's daily ore, and a clan's war league medals."""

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


@dataclass(frozen=True)
class WarLeague:
    """Its id is the API's `warLeague.id`."""

    id: int
    name: str
    first_place_medals: int
    medals_less_a_place: int
    # What one bonus is worth, and how many a clan gets with no war won.
    bonus_medals: int
    least_bonuses: int
    only_15_a_side: bool

    def medals(self, place: int) -> int:
        """What a player with eight stars gets when the clan finishes there, from 1."""
        return self.first_place_medals - (place - 1) * self.medals_less_a_place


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


@cache
def war_leagues() -> Mapping[int, WarLeague]:
    """From Bronze upwards."""
    return {
        row["_id"]: WarLeague(
            row["_id"],
            row["name"],
            first_place_medals=row["cwl_medals"]["first_place"],
            medals_less_a_place=row["cwl_medals"]["position_medal_diff"],
            bonus_medals=row["cwl_medals"]["bonus_reward"],
            least_bonuses=row["cwl_medals"]["minimum_bonus_amount"],
            only_15_a_side=row["15v15_only"],
        )
        for row in read_library()["war_leagues"]
    }
