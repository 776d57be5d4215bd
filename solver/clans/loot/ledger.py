"""The entries of a loot log, and what each does to the balance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from solver.clans.loot.days import zone_named
from solver.clans.village.resources import Loot, Resource
from solver.common.archives import zipped_if_large
from solver.common.errors import Refusal
from solver.common.tables import write_csv

EntryKind = Literal["raid", "spend", "balance"]

# Far above any real raid with its bonuses, so that only a slip of the finger is refused.
MAX_RAID = Loot(gold=20_000_000, elixir=20_000_000, dark=200_000)
CSV_COLUMNS = ("time", "kind", *Resource, *(f"{each}_held" for each in Resource), "army", "note")


@dataclass(frozen=True)
class Entry:
    id: int
    kind: EntryKind
    at: int
    amounts: Loot
    # The balance after it, so that taking it back needs no sums.
    held: Loot
    army: str | None = None
    note: str | None = None


def check_raid(raid: Loot) -> None:
    for resource in Resource:
        if raid[resource] > MAX_RAID[resource]:
            raise Refusal(
                f"{raid[resource]:,} {resource.label} is more than a raid gives. "
                f"The most that I log is {MAX_RAID[resource]:,}."
            )


def after_raid(held: Loot, raid: Loot, room: Loot | None) -> Loot:
    """As in the game, what does not fit is lost, and an overfull storage stays as it is."""
    if room is None:
        return held + raid
    return Loot.by(lambda each: max(held[each], min(held[each] + raid[each], room[each])))


def after_spending(held: Loot, price: Loot) -> Loot:
    for resource in Resource:
        if price[resource] > held[resource]:
            raise Refusal(
                f"By my count you hold {held[resource]:,} {resource.label}, which is less than "
                f"{price[resource]:,}. Tell me what you hold now: `/loot balance {resource}:2m`"
            )
    return held + price * -1


def after_counting(held: Loot, counted: Mapping[Resource, int]) -> Loot:
    return Loot.by(lambda resource: counted.get(resource, held[resource]))


def export_log(rows: Iterable[Sequence[Any]], zone_name: str) -> tuple[str, bytes]:
    """A file's name and content, from rows in the order of `CSV_COLUMNS`."""
    zone = zone_named(zone_name)
    dated = ((datetime.fromtimestamp(at, zone).isoformat(" "), *rest) for at, *rest in rows)
    return zipped_if_large("loot.csv", write_csv(CSV_COLUMNS, dated))
