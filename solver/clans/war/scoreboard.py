"""How a war stands, in values that JSON can hold, since the API forgets a war once it is over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solver.clans.war.state import Phase, War


@dataclass(frozen=True)
class Scoreboard:
    prepared_at: int
    ends_at: int
    seen_at: int
    is_final: bool
    # Each is ours, then theirs.
    clans: Sequence[str]
    stars: Sequence[int]
    destruction: Sequence[float]
    # Our players with attacks unused, as "3. Ada", and how many.
    unused: Mapping[str, int]

    @property
    def lead(self) -> int:
        """1 if we are ahead, -1 if they are, and 0 if neither is."""
        ours, theirs = zip(self.stars, self.destruction, strict=True)
        return (ours > theirs) - (ours < theirs)


def scoreboard_of(war: War, now: int) -> Scoreboard:
    ours, theirs = war.score(), war.turned().score()
    return Scoreboard(
        war.prepared_at,
        war.ends_at,
        now,
        war.phase is Phase.ENDED,
        (war.ours.name, war.theirs.name),
        (ours[0], theirs[0]),
        (ours[1], theirs[1]),
        {
            f"{rank}. {each.name}": left
            for rank, each in enumerate(war.ours.warriors, 1)
            if (left := war.attacks_left(each))
        },
    )
