"""Learn how well each player attacks and defends, one result at a time.

Each result moves two normal beliefs by matching the mean and variance of their exact update, as
rating systems of the TrueSkill family do.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from solver.clans.war.odds import (
    NORMAL,
    UNKNOWN_ATTACKER,
    UNKNOWN_BASE,
    Odds,
    Skill,
    quality_of,
)
from solver.clans.war.state import Result

# In standard deviations: as good as infinite, and safe to multiply by.
_FAR = 12.0


@dataclass
class Skills:
    """By player tag."""

    attackers: dict[str, Skill] = field(default_factory=dict)
    bases: dict[str, Skill] = field(default_factory=dict)

    def attacker(self, tag: str) -> Skill:
        return self.attackers.get(tag, UNKNOWN_ATTACKER)

    def base(self, tag: str) -> Skill:
        return self.bases.get(tag, UNKNOWN_BASE)

    def learn(self, result: Result, odds: Odds) -> None:
        skill, base = self.attacker(result.attacker), self.base(result.defender)
        quality = quality_of(skill, base)
        bars = odds.bars(result.attacker_town_hall, result.defender_town_hall)
        edges = (-_FAR, *map(quality.zscore, bars), _FAR)
        low, high = edges[result.stars : result.stars + 2]
        chance = NORMAL.cdf(high) - NORMAL.cdf(low)
        if chance < 1e-9:
            return  # A thrown attack, or a base left open: it says nothing of skill.
        # The mean of a standard normal between the edges, and the share of variance that it loses.
        shift = (NORMAL.pdf(low) - NORMAL.pdf(high)) / chance
        lost = shift**2 + (high * NORMAL.pdf(high) - low * NORMAL.pdf(low)) / chance

        def moved(belief: Skill, sign: int) -> Skill:
            return Skill(
                belief.mean + sign * shift * belief.variance / quality.stdev,
                belief.variance * (1 - lost * belief.variance / quality.variance),
            )

        self.attackers[result.attacker] = moved(skill, 1)
        self.bases[result.defender] = moved(base, -1)


def learn_skills(results: Iterable[Result], odds: Odds) -> Skills:
    """A result that is given twice counts once."""
    skills = Skills()
    for result in sorted(set(results), key=lambda each: (each.at, each.order, each.attacker)):
        skills.learn(result, odds)
    return skills
