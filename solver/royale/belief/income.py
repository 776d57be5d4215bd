"""Elixir that the opponent may or may not get, because it depends on when something dies."""

from dataclasses import dataclass, replace

from solver.royale.data.interval import Interval

GOLEM_GIFT = 4
COLLECTOR_FIRST_PAYOUT = 16
COLLECTOR_PERIOD = 15
COLLECTOR_PAYOUTS = 7
UNSEEN_COLLECTORS = 2
COLLECTOR_GONE = 111  # A second to deploy, and 110 to live.


@dataclass(frozen=True)
class Income:
    """My Elixir Golems and their Collectors."""

    golems: int = 0
    collectors: tuple[Interval, ...] = ()  # When each that may still stand was played.
    promised: int = 0  # What those Collectors had released when last counted.

    @classmethod
    def from_collectors_before(cls, seen: Interval) -> "Income":
        """Collectors that were played unseen, and may pay at once or last a whole life."""
        played = Interval(seen.low - COLLECTOR_FIRST_PAYOUT, seen.high)
        return cls(collectors=(played,) * UNSEEN_COLLECTORS)

    def with_golem(self) -> "Income":
        return replace(self, golems=self.golems + 1)

    def with_collector(self, played: Interval) -> "Income":
        return replace(self, collectors=(*self.collectors, played))

    def until(self, now: Interval) -> tuple[int, "Income"]:
        """What the Collectors may have made since the last count, and the income from here on."""
        if not self.collectors:
            return 0, self
        standing = tuple(each for each in self.collectors if now.low <= each.high + COLLECTOR_GONE)
        fresh = _released(self.collectors, now) - self.promised
        return fresh, Income(self.golems, standing, _released(standing, now))

    def most_owed(self, now: Interval) -> int:
        """A Collector holds back its death payout, and one more while the bar is full."""
        settled = sum(max(0, _payouts(now.low - each.high) - 1) for each in self.collectors)
        return GOLEM_GIFT * self.golems + self.promised - settled


def _released(collectors: tuple[Interval, ...], now: Interval) -> int:
    return sum(1 + _payouts(now.high - played.low) for played in collectors)


def _payouts(age: float) -> int:
    due = 1 + int((age - COLLECTOR_FIRST_PAYOUT) // COLLECTOR_PERIOD)
    return max(0, min(due, COLLECTOR_PAYOUTS))
