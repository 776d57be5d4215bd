"""The score, and when it ends a match."""

from typing import NamedTuple

from solver.common.errors import Refusal
from solver.royale.data.clock import MATCH_LENGTH, REGULATION

ALL_CROWNS = 3


class Crowns(NamedTuple):
    mine: int = 0
    theirs: int = 0

    def __str__(self) -> str:
        return f"{self.mine}–{self.theirs}"


def lead_of(crowns: Crowns, time: float) -> int:
    """My lead in a match that is still being played."""
    if max(crowns) == ALL_CROWNS:
        raise Refusal(f"At {crowns} the match is over, since the third crown ends it.")
    if time >= REGULATION and crowns.mine != crowns.theirs:
        raise Refusal(f"At {crowns} the match is over, since from 0:00 on any lead ends it.")
    if time >= MATCH_LENGTH:
        raise Refusal("At 0:00 in overtime the match is over.")
    return crowns.mine - crowns.theirs
