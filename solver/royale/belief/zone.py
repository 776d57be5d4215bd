"""A set of possible elixir bars, kept so that errors in time do not pile up.

Measure time by the elixir that the match has `generated`. Below the cap, elixir less generated
is a constant, the `offset`, which a play lowers by exactly its cost whenever it was made. So a
badly timed play blurs the elixir at that moment but leaves the offset sharp. Only the cap ties
the offset to a time. A zone bounds all three, as zones do in a timed automaton.
"""

from typing import NamedTuple

from solver.royale.data.clock import FULL_BAR
from solver.royale.data.interval import ROUNDING, Interval


class Zone(NamedTuple):
    """Bounds that hold together at one moment of the match."""

    generated: Interval
    elixir: Interval
    offset: Interval  # The top counts `owed` as if it had been paid.
    owed: float  # The most that Golems and Collectors may have yet to pay.
    balance: Interval  # The offset as it would be with no cap.
    leaked: Interval

    @classmethod
    def first_seen(cls, elixir: Interval, generated: Interval) -> "Zone":
        offset = elixir.minus(generated)
        return cls(generated, elixir, offset, 0, offset, Interval.point(0))

    def promise(self, amount: float, most_owed: float) -> "Zone":
        """Allow for elixir that may arrive at any time from now on, or never."""
        return self._replace(
            offset=Interval(self.offset.low, self.offset.high + amount),
            balance=Interval(self.balance.low, self.balance.high + amount),
            owed=min(self.owed + amount, most_owed),
        )

    def wait(self, until: Interval) -> "Zone":
        """Let the bar fill until some moment at which the match has generated `until`."""
        first = max(until.low, self.generated.low)
        last = max(until.high, first)
        elixir = Interval(max(self.elixir.low, self.offset.low + first), self.offset.high + last)
        return self._replace(generated=Interval(first, last), elixir=elixir)._capped()

    def gain(self, amount: float) -> "Zone":
        return self.pay(Interval.point(-amount))._capped()

    def pay(self, cost: Interval) -> "Zone":
        """Take a cost out of a bar that is known to cover it."""
        elixir = self.elixir.minus(cost)
        return self._replace(
            elixir=Interval(max(0.0, elixir.low), max(0.0, elixir.high)),
            offset=self.offset.minus(cost),
            balance=self.balance.minus(cost),
        )

    def holding(self, least: float, most: float = FULL_BAR) -> "Zone | None":
        """The part of the zone with that much elixir, if there is any."""
        low, high = max(self.elixir.low, least), min(self.elixir.high, most)
        if low > high + ROUNDING:
            return None
        # A play cannot come before the elixir for it, which says something about both.
        first = max(self.generated.low, low - self.offset.high)
        last = min(self.generated.high, high - self.offset.low)
        floor = max(self.offset.low, low - last)
        ceiling = min(self.offset.high, high - first + self.owed)
        return self._replace(
            generated=Interval(first, last),
            elixir=Interval(min(low, high), high),
            offset=Interval(floor, ceiling),
            owed=max(0.0, min(self.owed, ceiling - floor)),
        )

    def hull(self, other: "Zone") -> "Zone":
        return Zone(
            self.generated.hull(other.generated),
            self.elixir.hull(other.elixir),
            self.offset.hull(other.offset),
            max(self.owed, other.owed),
            self.balance.hull(other.balance),
            self.leaked.hull(other.leaked),
        )

    def _capped(self) -> "Zone":
        first, last = self.generated
        return self._replace(
            elixir=Interval(min(self.elixir.low, FULL_BAR), min(self.elixir.high, FULL_BAR)),
            offset=Interval(
                min(self.offset.low, FULL_BAR - last),
                min(self.offset.high, FULL_BAR - first + self.owed),
            ),
            # The leak so far is the furthest that a bar with no cap would ever have passed it.
            leaked=Interval(
                max(self.leaked.low, self.balance.low + first - FULL_BAR),
                max(self.leaked.high, self.balance.high + last - FULL_BAR),
            ),
        )
