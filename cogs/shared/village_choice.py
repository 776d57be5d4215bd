"""The `village` and `town_hall` options, which many commands share."""

from dataclasses import dataclass

from discord.app_commands import Range

from cogs.runtime.call import Call, now
from db.villages import HOW_TO_START, SavedVillage, Villages
from solver.clans.gamedata.upgradables import MAX_TOWN_HALL
from solver.clans.village.state import MAX_SPACE, Village, maxed
from solver.common.errors import Refusal
from solver.common.text import quote

TownHall = Range[int, 1, MAX_TOWN_HALL]
Space = Range[int, 1, MAX_SPACE]


@dataclass(frozen=True)
class Chosen:
    village: Village
    # None for a maxed village that stands in for one.
    saved: SavedVillage | None

    @property
    def caveats(self) -> list[str]:
        """The lines that every reply must say: assumed levels, ended timers, older game data."""
        if self.saved:
            return self.saved.caveats
        town_hall = self.village.town_hall
        return [f"Assuming a maxed TH{town_hall}. For your own levels: `/troops import`"]

    @property
    def item_caveat(self) -> str:
        """One more line for a reply that shows equipment, where that is assumed."""
        if not self.village.assumed_items:
            return ""
        return (
            "Equipment is assumed: every item, epics too, at the Blacksmith's cap. To correct it: "
            + ("`/troops set levels:no epics, fireball 12`" if self.saved else "`/troops import`")
        )

    @property
    def style(self) -> str | None:
        return self.saved.style if self.saved else None

    @property
    def label(self) -> str:
        name = self.saved.name if self.saved else "Maxed village"
        return village_label(name, self.village)


def village_label(name: str, village: Village) -> str:
    """A village's name with its Town Hall, unless the name already says that."""
    town_hall = f"TH{village.true_town_hall}"
    return name if town_hall in name.split() else f"{name}, {town_hall}"


def villages_of(call: Call) -> Villages:
    return Villages(call.db, call.user_id, now())


async def village_names(call: Call) -> list[str]:
    return await villages_of(call).names()


async def village_if_any(call: Call, name: str | None) -> SavedVillage | None:
    """The named village, or else the current one, if there is one."""
    store = villages_of(call)
    return await store.current() if name is None else await store.find(name)


async def choose_village(call: Call, name: str | None, town_hall: int | None = None) -> Chosen:
    """The named or current village, unless `town_hall` asks for a maxed one of another level."""
    saved = await village_if_any(call, name)
    if saved and town_hall in (None, saved.village.town_hall):
        return Chosen(saved.village, saved)
    if saved and name is not None:
        raise Refusal(
            f"{quote(saved.name)} is a TH{saved.village.true_town_hall}, not a TH{town_hall}. "
            "Give village for your own levels, or town_hall for a maxed village, but not both."
        )
    if town_hall:
        return Chosen(maxed(town_hall), None)
    raise Refusal(f"I don't know your village yet. {HOW_TO_START} Or just try `/army town_hall:9`.")
