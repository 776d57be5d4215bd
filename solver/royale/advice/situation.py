"""All that the advice is told: my cards, the opponent, the board and the clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from solver.royale.advice.caution import scheduled_aversion
from solver.royale.data.cards import Card
from solver.royale.data.clock import Economy, seconds_left
from solver.royale.data.interval import Interval
from solver.royale.testbeds.lanes import Lane
from solver.royale.testbeds.risk import Criterion

# Our own figures, in elixir, like those in card_values.py.
CROWN = 8
LAST_CHANCE_SECONDS = 30


@dataclass(frozen=True)
class Board:
    weak_tower: Lane | None = None  # Theirs.
    their_attack: Lane | None = None


@dataclass(frozen=True)
class Opponent:
    """The belief, compressed: an interval of elixir, and each card's own chance of being held."""

    elixir: Interval
    hand: Mapping[Card, float]


@dataclass(frozen=True)
class Situation:
    elixir: float
    hand: tuple[Card, ...]
    them: Opponent
    time: float = 0
    lead: int = 0
    board: Board = field(default_factory=Board)
    economy: Economy = field(default_factory=Economy)
    criterion: Criterion = Criterion.MEAN_VARIANCE
    caution: float | None = None  # Lambda for each crown, in place of the schedule's.

    @property
    def crown_aversion(self) -> float:
        if self.caution is not None:
            return self.caution
        return scheduled_aversion(self.lead, seconds_left(self.time))

    @property
    def aversion(self) -> float:
        """Lambda for each elixir."""
        return self.crown_aversion / CROWN

    @property
    def elixir_price(self) -> float:
        """Elixir kept is worth nothing to a player who is about to lose with it."""
        return min(1, seconds_left(self.time) / LAST_CHANCE_SECONDS) if self.lead < 0 else 1
