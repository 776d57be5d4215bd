"""A season of the Clan War League, as one clan sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from statistics import median_high

from solver.clans.war.state import Phase, Side, War, Warrior
from solver.common.durations import DAY
from solver.common.errors import Refusal
from solver.common.text import listing

DAYS = 7
SIZES = (5, 15, 30)
USUAL_SIZE = 15
# A player's share of the medals stops growing here.
FULL_MEDALS = 8
# Clans sign up on the 1st or 2nd, and prepare for a day.
_FIRST_BATTLE_DATE = 3


@dataclass(frozen=True)
class Group:
    clans: tuple[Side, ...]
    # Each day's war tags. A day that is not drawn yet has none.
    rounds: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Season:
    roster: tuple[Warrior, ...]
    # One for each day: None until it is drawn.
    wars: tuple[War | None, ...]
    # The clans that the days not yet drawn will bring, in no known order.
    rivals: tuple[Side, ...]
    # When the first battle day starts, in Unix time.
    starts_at: int

    @property
    def size(self) -> int | None:
        return next((war.size for war in self.wars if war), None)

    def played(self, day: int) -> War | None:
        """That day's war, once its line-up can no longer be changed. Days count from 0."""
        war = self.wars[day]
        return war if war and war.phase is not Phase.PREPARATION else None

    def ends_at(self, day: int) -> int:
        war = self.wars[day]
        return war.ends_at if war else self.starts_at + (day + 1) * DAY

    def opponents(self, day: int, size: int) -> list[int]:
        """Their Town Halls, highest first: as drawn, or else the middle of the rivals' best."""
        war = self.wars[day]
        sides = [war.theirs] if war else self.rivals
        lineups = [sorted((w.town_hall for w in each.warriors), reverse=True) for each in sides]
        return [
            median_high(halls[min(rank, len(halls) - 1)] for halls in lineups)
            for rank in range(size)
        ]


def season_of(group: Group, wars: Mapping[str, War], clan: Side, now: int) -> Season:
    """`wars` is by war tag, and holds at least the clan's own."""

    def own(day: int, tags: tuple[str, ...]) -> War | None:
        seen = (wars[tag].seen_by(clan.tag) for tag in tags if tag in wars)
        return next((replace(war, league_day=day) for war in seen if war), None)

    days = tuple(own(day, tags) for day, tags in enumerate(group.rounds, 1))
    met = {clan.tag} | {war.theirs.tag for war in days if war}
    starts = [war.starts_at - day * DAY for day, war in enumerate(days) if war]
    # A war has today's Town Halls, and the group those of the day of signing up.
    roster = {each.tag: each for each in clan.warriors} | {
        each.tag: Warrior(each.tag, each.name, each.town_hall)
        for war in filter(None, days)
        for each in war.ours.warriors
    }
    return Season(
        tuple(sorted(roster.values(), key=lambda each: -each.town_hall)),
        days,
        tuple(each for each in group.clans if each.tag not in met) or (clan,),
        starts[-1] if starts else now + DAY,
    )


def coming_season(clan: Side, now: int) -> Season:
    """Before there is a group, the clan is taken to meet its equals, from the next 3rd."""
    today = datetime.fromtimestamp(now, UTC)
    month = today + timedelta(days=0 if today.day < _FIRST_BATTLE_DATE else 32 - today.day)
    starts_at = datetime(month.year, month.month, _FIRST_BATTLE_DATE, tzinfo=UTC).timestamp()
    return Season(clan.warriors, (None,) * DAYS, (clan,), int(starts_at))


def league_size(season: Season, asked: int | None) -> int:
    if asked is not None and asked not in SIZES:
        raise Refusal(f"A league is {listing(map(str, SIZES), 'or')} a side.")
    if season.size and asked not in (None, season.size):
        raise Refusal(
            f"This season is {season.size} a side, and the game does not let that change."
        )
    size = season.size or asked or (USUAL_SIZE if len(season.roster) >= USUAL_SIZE else SIZES[0])
    if len(season.roster) < size:
        raise Refusal(f"The roster has {len(season.roster)} players, too few for {size} a side.")
    return size
