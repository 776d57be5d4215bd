"""Small decision processes with a fixed number of steps, solved exactly."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from solver.royale.data.interval import ROUNDING

S = TypeVar("S", bound=Hashable)


class Move(StrEnum):
    HOLD = "hold"
    PUSH = "push"


class Process(Protocol[S]):
    def moves(self, state: S, steps: int) -> Mapping[Move, Sequence[tuple[float, float, S]]]:
        """Each legal move's outcomes, as chance, reward and next state. Ties take the first."""

    def final(self, state: S) -> float:
        """The reward for ending in a state."""


class Solution(Generic[S]):
    """The best play of a process, worked out backwards from the end as it is asked for."""

    def __init__(self, process: Process[S]) -> None:
        self.process = process
        self._known: dict[tuple[S, int], dict[Move, float]] = {}

    def move_values(self, state: S, steps: int) -> dict[Move, float]:
        if (state, steps) not in self._known:
            self._known[state, steps] = {
                move: sum(
                    chance * (reward + self.value(after, steps - 1))
                    for chance, reward, after in outcomes
                )
                for move, outcomes in self.process.moves(state, steps).items()
            }
        return self._known[state, steps]

    def value(self, state: S, steps: int) -> float:
        if steps == 0:
            return self.process.final(state)
        return max(self.move_values(state, steps).values())

    def move(self, state: S, steps: int) -> Move:
        return best_move(self.move_values(state, steps))


def best_move(values: Mapping[Move, float]) -> Move:
    """The first move that no other clearly beats."""
    best = max(values.values())
    return next(move for move, value in values.items() if value >= best - ROUNDING)


@dataclass(frozen=True)
class Shaped(Generic[S]):
    """A process that also pays each step's change in a potential, such as the elixir lead.

    The best play is unchanged only because the potential counts as zero when the match ends.
    """

    process: Process[S]
    potential: Callable[[S], float]

    def moves(self, state: S, steps: int) -> dict[Move, list[tuple[float, float, S]]]:
        def bonus(after: S) -> float:
            return (self.potential(after) if steps > 1 else 0) - self.potential(state)

        return {
            move: [(chance, reward + bonus(after), after) for chance, reward, after in outcomes]
            for move, outcomes in self.process.moves(state, steps).items()
        }

    def final(self, state: S) -> float:
        return self.process.final(state)
