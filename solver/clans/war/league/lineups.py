"""Who plays on each day of the league, as an integer program."""

import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from solver.clans.war.league.season import FULL_MEDALS, Season
from solver.clans.war.odds import fitted_odds, mean_stars
from solver.clans.war.skills import learn_skills
from solver.clans.war.state import Phase, Result, War, Warrior
from solver.common.errors import Refusal
from solver.common.integer_program import Expression, IntegerProgram, OutOfTime
from solver.common.text import counted

# A player's chance of eight depends on who else plays, so each solve judges it by the line-ups
# found so far, and the best is kept.
_SOLVES = 4
# For all the solves together. The first has longer, since there is no answer without it.
_SECONDS = 3
_FIRST_SECONDS = 10
_GAP = 0.003
# With the dial in the middle, the stars that one more player on full medals is worth.
STARS_FOR_FULL_MEDALS = 4
# Our own guess at the skill lost with each hero under upgrade: about 9 points of an even chance.
HERO_SKILL = 0.3
# A hero must be back this long before the day ends.
_TIME_TO_ATTACK = 2 * 3600
# Of two who would score alike, the higher Town Hall plays, since it defends better.
_DEFENCE = 0.005

Chances = tuple[float, ...]
# By day, the tags of those who play.
Chosen = Mapping[int, Collection[str]]


@dataclass(frozen=True)
class Wishes:
    size: int
    # From 0, for stars alone, to 1, for full medals alone.
    sharing: float
    # Pairs of a tag and a day from 0.
    out: frozenset[tuple[str, int]] = frozenset()
    # A tag, and when one of their heroes is back, in Unix time.
    hero_timers: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Outlook:
    """One player's season."""

    player: Warrior
    days: tuple[int, ...]
    stars: int
    missed: int
    # The stars made, less what any player of their Town Hall would have made of those bases.
    over_par: float
    expected_stars: float
    full_medals_chance: float
    # Days still to plan on which a hero of theirs is under upgrade.
    hero_down: tuple[int, ...]


@dataclass(frozen=True)
class Lineups:
    # Each day's tags, highest Town Hall first.
    days: tuple[tuple[str, ...], ...]
    # In order of their claim to a bonus.
    outlooks: tuple[Outlook, ...]
    # The clan's, over the season, without the ten for each win.
    expected_stars: float


def plan_lineups(season: Season, wishes: Wishes, history: Sequence[Result]) -> Lineups:
    week = _Week(season, wishes, history)
    deadline = time.monotonic() + _SECONDS
    tried = [week.solve(_FIRST_SECONDS)]
    with suppress(OutOfTime):
        while len(tried) < _SOLVES:
            tried.append(week.solve(deadline - time.monotonic(), tried))
    outlooks = max(
        ([week.outlook(p, each) for p in season.roster] for each in tried), key=week.worth
    )
    days = [
        tuple(each.player.tag for each in outlooks if day in each.days)
        for day in range(len(season.wars))
    ]
    # A base that two players hit counts for both of them, and once for the clan.
    made = sum(war.score()[0] for war in week.played.values())
    to_come = sum(each.expected_stars - each.stars for each in outlooks)
    outlooks.sort(
        key=lambda each: (not each.days, each.missed, -each.expected_stars, -each.over_par)
    )
    return Lineups(tuple(days), tuple(outlooks), made + to_come)


def chance_of_at_least(stars: int, attacks: Sequence[Chances]) -> float:
    totals = [1.0]
    for chances in attacks:
        summed = [0.0] * (len(totals) + 3)
        for (before, a), (made, b) in product(enumerate(totals), enumerate(chances)):
            summed[before + made] += a * b
        totals = summed
    return min(sum(totals[max(stars, 0) :]), 1.0)


class _Week:
    def __init__(self, season: Season, wishes: Wishes, history: Sequence[Result]) -> None:
        self.season, self.wishes, self.odds = season, wishes, fitted_odds()
        days = range(len(season.wars))
        self.played = {day: war for day in days if (war := season.played(day))}
        self.opponents = {
            day: season.opponents(day, wishes.size) for day in days if day not in self.played
        }
        seen = (result for war in self.played.values() for result in war.results())
        # At either end of the dial, the other aim still breaks ties.
        sharing = min(max(wishes.sharing, 0.002), 0.95)
        self.medal_stars = STARS_FOR_FULL_MEDALS * sharing / (1 - sharing)
        self.skills = learn_skills([*history, *seen], self.odds)

    def solve(self, seconds: float, before: Sequence[Chosen] = ()) -> Chosen:
        """With no line-ups from `before` to judge the medals by, it goes for stars alone."""
        if not self.opponents:
            return {}
        program = IntegerProgram(seconds, gap=_GAP)
        plays: dict[tuple[str, int], Expression] = {}
        attacks: dict[tuple[str, int, int], Expression] = {}
        stars = []
        for day, halls in self.opponents.items():
            bases, free = Counter(halls), self._free_on(day)
            for player in free:
                plays[player.tag, day] = program.binary()
                for hall in bases:
                    # Whole once the line-up is, since sharing out bases is an assignment.
                    attack = attacks[player.tag, day, hall] = program.variable(1)
                    worth = mean_stars(self._chances(player, day, hall))
                    stars.append((worth + _DEFENCE * player.town_hall) * attack)
                targets = program.sum(attacks[player.tag, day, hall] for hall in bases)
                program.require(targets == plays[player.tag, day])
            for hall, count in bases.items():
                program.require(program.sum(attacks[p.tag, day, hall] for p in free) == count)

        worth = program.sum(stars)
        if before:
            medals = (self._medals(program, each, plays, before) for each in self.season.roster)
            worth += self.medal_stars * program.sum(medals)
        answer = program.maximise(worth)
        assert answer
        chosen = [key for key, playing in plays.items() if answer.whole(playing)]
        return {day: {tag for tag, on in chosen if on == day} for day in self.opponents}

    def worth(self, outlooks: Sequence[Outlook]) -> float:
        return sum(o.expected_stars + self.medal_stars * o.full_medals_chance for o in outlooks)

    def outlook(self, player: Warrior, chosen: Chosen) -> Outlook:
        fielded = self._fielded(player)
        planned = [day for day, tags in chosen.items() if player.tag in tags]
        to_come = self._pending(player) + [self._on_mirror(player, d, chosen) for d in planned]
        stars = self._stars(player)
        par = sum(
            mean_stars(self.odds.chances(entry.town_hall, base.town_hall))
            for war, entry in fielded.values()
            for attack, base in product(entry.attacks, war.theirs.warriors)
            if base.tag == attack.defender
        )
        return Outlook(
            player,
            (*fielded, *planned),
            stars,
            sum(war.phase is Phase.ENDED and not entry.attacks for war, entry in fielded.values()),
            stars - par,
            stars + sum(map(mean_stars, to_come)),
            chance_of_at_least(FULL_MEDALS - stars, to_come),
            tuple(day for day in self.opponents if self._heroes_down(player, day)),
        )

    def _free_on(self, day: int) -> list[Warrior]:
        free = [each for each in self.season.roster if (each.tag, day) not in self.wishes.out]
        if len(free) < self.wishes.size:
            raise Refusal(
                f"Day {day + 1} has only {counted(len(free), 'player')} "
                f"for {self.wishes.size} places."
            )
        return free

    def _medals(
        self,
        program: IntegerProgram,
        player: Warrior,
        plays: Mapping[tuple[str, int], Expression],
        before: Sequence[Chosen],
    ) -> Expression:
        """Their chance of eight. It is not linear in their days, so each number has a switch."""
        days = [day for day in self.opponents if (player.tag, day) in plays]
        switches = [program.binary() for _ in range(len(days) + 1)]
        program.require(program.sum(switches) == 1)
        total = program.sum(count * switch for count, switch in enumerate(switches))
        program.require(total == program.sum(plays[player.tag, day] for day in days))
        attacks = [self._on_mirror(player, day, chosen) for day in days for chosen in before]
        usual = tuple(sum(each) / len(attacks) for each in zip(*attacks, strict=True))
        short, pending = FULL_MEDALS - self._stars(player), self._pending(player)
        return program.sum(
            chance_of_at_least(short, pending + [usual] * count) * switch
            for count, switch in enumerate(switches)
        )

    def _on_mirror(self, player: Warrior, day: int, chosen: Chosen) -> Chances:
        """At the place that they have in that day's line-up, or would have."""
        above = self.season.roster[: self.season.roster.index(player)]
        place = min(sum(each.tag in chosen[day] for each in above), self.wishes.size - 1)
        return self._chances(player, day, self.opponents[day][place])

    def _chances(self, player: Warrior, day: int, hall: int) -> Chances:
        skill = self.skills.attacker(player.tag)
        skill = replace(skill, mean=skill.mean - HERO_SKILL * self._heroes_down(player, day))
        return self.odds.chances(player.town_hall, hall, skill)

    def _heroes_down(self, player: Warrior, day: int) -> int:
        needed = self.season.ends_at(day) - _TIME_TO_ATTACK
        return sum(tag == player.tag and back > needed for tag, back in self.wishes.hero_timers)

    def _fielded(self, player: Warrior) -> dict[int, tuple[War, Warrior]]:
        return {
            day: (war, entry)
            for day, war in self.played.items()
            for entry in war.ours.warriors
            if entry.tag == player.tag
        }

    def _stars(self, player: Warrior) -> int:
        return sum(a.stars for _, entry in self._fielded(player).values() for a in entry.attacks)

    def _pending(self, player: Warrior) -> list[Chances]:
        """An attack still to make today, taken to be on their mirror."""
        return [
            self._chances(
                player, day, war.theirs.warriors[war.ours.warriors.index(entry)].town_hall
            )
            for day, (war, entry) in self._fielded(player).items()
            if war.phase is Phase.BATTLE and not entry.attacks
        ]
