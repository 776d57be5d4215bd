"""How ready a village is for each style."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from solver.clans.army.solving.problem import roster
from solver.clans.army.style_bounds import shape
from solver.clans.army.styles.definition import Style
from solver.clans.village.state import Village, maxed


@dataclass(frozen=True)
class Readiness:
    style: str
    # The army's strength as a share of the same style's in a maxed village, up to 1.
    share: float


def rank_styles(
    styles: Iterable[Style], village: Village, supers: bool | None = None, space: int | None = None
) -> tuple[Readiness, ...]:
    """The styles open to a village, readiest first. Ties go to the better regarded.

    A village too rushed for any style of its Town Hall gets those of the nearest one below.
    A given `space` holds for the maxed village too, so that only levels are compared.
    """
    styles = [each for each in styles if not each.spell_lacking(village)]
    ideal = replace(maxed(village.town_hall), boosted=village.boosted)
    sides = [(roster(each, supers), space or each.space) for each in (village, ideal)]

    for town_hall in range(village.town_hall, 0, -1):
        ranked = []
        for style in sorted(styles, key=lambda style: -style.standing_at(town_hall)):
            if style.standing_at(town_hall) and (
                mine := shape(style, village.town_hall, *sides[0])
            ):
                best = shape(style, village.town_hall, *sides[1]) or mine
                share = mine.solution.strength / (best.solution.strength or 1)
                ranked.append(Readiness(style.name, min(float(share), 1.0)))
        if ranked:
            return tuple(sorted(ranked, key=lambda each: -each.share))
    return ()
