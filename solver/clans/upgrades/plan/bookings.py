"""A plan's jobs as the player sees them, and as they are kept."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.clans.village.resources import Loot, Resource
from solver.clans.village.timers import Worker

# A typed timer may end a little after the plan's own.
_EARLY_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Booking:
    lane: str
    thing_id: int
    name: str
    level: int
    # A job under way starts when the plan was made, and has been paid for.
    start: int
    end: int
    cost: int = 0
    resource: Resource | None = None
    under_way: bool = False

    @property
    def price(self) -> Loot:
        return Loot.of({self.resource: self.cost}) if self.resource else Loot()

    @property
    def worker(self) -> Worker:
        return Worker(self.lane.rstrip("0123456789 "))

    def __str__(self) -> str:
        return f"{self.name} {self.level}"


def lane_name(worker: Worker, number: int) -> str:
    """Builders are numbered from 1."""
    return f"builder {number + 1}" if worker is Worker.BUILDER else worker.value


def by_lane(bookings: Sequence[Booking]) -> dict[str, list[Booking]]:
    """The builders in order, and then the others."""
    lanes: dict[str, list[Booking]] = {}
    for each in sorted(bookings, key=lambda b: (list(Worker).index(b.worker), b.lane, b.start)):
        lanes.setdefault(each.lane, []).append(each)
    return lanes


def next_booking(
    bookings: Sequence[Booking], worker: Worker, thing_id: int | None, ended_at: int
) -> Booking | None:
    """What follows a timer in its lane. For one that the plan lacks, that worker's next job."""
    for lane in by_lane(bookings).values():
        if (lane[0].thing_id, lane[0].end, lane[0].under_way) == (thing_id, ended_at, True):
            return lane[1] if len(lane) > 1 else None
    planned = (each for each in bookings if each.worker is worker and not each.under_way)
    return next((each for each in planned if each.start >= ended_at - _EARLY_SECONDS), None)
