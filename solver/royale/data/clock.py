"""The game clock, and how fast elixir comes. Times are seconds since the match began."""

import math
from dataclasses import dataclass
from enum import StrEnum

REGULATION = 180
MATCH_LENGTH = 300
FULL_BAR = 10
TICKS_A_SECOND = 20


class Mode(StrEnum):
    NORMAL = "normal"
    DOUBLE = "double"
    TRIPLE = "triple"
    SUDDEN_DEATH = "sudden-death"


class Rates(StrEnum):
    """The game adds a rounded amount each tick, which falls just short of the nominal rate."""

    PER_TICK = "per-tick"
    NOMINAL = "nominal"


# Elixir a second at single, double and triple speed.
_SPEEDS = {
    Rates.PER_TICK: tuple(TICKS_A_SECOND * each for each in (0.0178, 0.0357, 0.0537)),
    # One elixir in 2.8, 1.4 and 0.93 s. The royalesim engine rounds the last to 1.075 a second.
    Rates.NOMINAL: (1 / 2.8, 1 / 1.4, 1.075),
}
# When double and triple elixir begin.
_SPEED_UPS = {
    Mode.NORMAL: (120, 240),
    Mode.DOUBLE: (0, MATCH_LENGTH),
    Mode.TRIPLE: (0, 0),
    Mode.SUDDEN_DEATH: (0, 120),
}


@dataclass(frozen=True)
class Economy:
    """The elixir that a match hands out."""

    mode: Mode = Mode.NORMAL
    rates: Rates = Rates.PER_TICK

    @property
    def starting_elixir(self) -> tuple[int, int]:
        """The least and most elixir at the start, which no source gives for the party modes."""
        return (0, FULL_BAR) if self.mode in (Mode.DOUBLE, Mode.TRIPLE) else (6, 6)

    def rate(self, time: float) -> float:
        """Elixir a second."""
        return _SPEEDS[self.rates][sum(time >= start for start in _SPEED_UPS[self.mode])]

    def generated(self, time: float) -> float:
        """All the elixir made so far, as if the bar had no top."""
        single, double, triple = _SPEEDS[self.rates]
        doubles, triples = _SPEED_UPS[self.mode]
        return (
            single * time
            + (double - single) * max(0, time - doubles)
            + (triple - double) * max(0, time - triples)
        )


def show_clock(time: float) -> str:
    """The clock as the game shows it, which rounds up."""
    overtime = time > REGULATION
    left = math.ceil(round((MATCH_LENGTH if overtime else REGULATION) - time, 3))
    return f"{'OT ' if overtime else ''}{left // 60}:{left % 60:02}"


def seconds_left(time: float) -> float:
    """What the clock has left to run, in regulation or in overtime."""
    return (MATCH_LENGTH if time > REGULATION else REGULATION) - time
