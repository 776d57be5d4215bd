from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations

import pytest

from solver.clans.war.league import lineups
from solver.clans.war.league.lineups import Wishes, chance_of_at_least, plan_lineups
from solver.clans.war.league.season import coming_season
from solver.clans.war.odds import fitted_odds, mean_stars
from solver.clans.war.reading.api_replies import read_clan, read_war
from solver.common.errors import Refusal
from tests.support.wars import US, clan_reply, tag_of, war_reply

HALLS = (17, 17, 17, 16, 16, 15, 15, 14, 14)


def season_of(halls=HALLS, now=0):
    return coming_season(read_clan(clan_reply(halls)).everyone, now)


def test_for_stars_alone_no_line_up_does_better():
    plan = plan_lineups(season_of(), Wishes(5, 0), ())
    best = max(
        sum(mean_stars(fitted_odds().chances(*pair)) for pair in zip(five, HALLS, strict=False))
        for five in combinations(HALLS, 5)
    )
    assert plan.expected_stars == pytest.approx(7 * best)


def test_the_dial_trades_stars_for_full_medals():
    plans = [plan_lineups(season_of(), Wishes(5, dial), ()) for dial in (0, 0.5, 1)]
    stars = [plan.expected_stars for plan in plans]
    medals = [sum(each.full_medals_chance for each in plan.outlooks) for plan in plans]
    assert stars[0] > stars[1] >= stars[2] and medals[0] + 1 < medals[1] <= medals[2] + 0.1


def test_a_day_with_too_few_players_is_named():
    out = frozenset((tag_of(US, rank), 2) for rank in range(1, 6))
    with pytest.raises(Refusal, match="Day 3 has only 4 players for 5"):
        plan_lineups(season_of(), Wishes(5, 0.5, out), ())


def test_bonuses_go_by_stars_and_a_missed_attack_goes_last():
    hits = (
        [(1, 1, 3), (2, 2, 2), (3, 3, 1), (4, 4, 3)],
        [(2, 2, 1), (3, 3, 1), (4, 4, 3), (5, 5, 0)],
    )
    wars = tuple(read_war(war_reply(hits=h, state="warEnded", league=True)) for h in hits)
    plan = plan_lineups(replace(season_of((15,) * 5), wars=wars), Wishes(5, 0.5), ())
    assert [each.player.tag for each in plan.outlooks] == [tag_of(US, n) for n in (4, 2, 3, 1, 5)]
    assert plan.expected_stars == 14


def test_the_chance_of_eight_is_exact():
    coin = (0, 0, 0.5, 0.5)
    assert [chance_of_at_least(8, [coin] * n) for n in (2, 3, 4)] == [0, 0.5, 1]


@pytest.mark.parametrize(
    ("today", "start"), [((2026, 12, 31), (2027, 1, 3)), ((2027, 2, 2), (2027, 2, 3))]
)
def test_the_coming_season_starts_on_the_next_third(today, start):
    season = season_of(now=int(datetime(*today, tzinfo=UTC).timestamp()))
    assert season.starts_at == datetime(*start, tzinfo=UTC).timestamp()


def test_sharing_is_not_spent_on_players_who_cannot_reach_eight():
    rivals = read_clan(clan_reply((18, 18, 17, 17, 17))).everyone
    season = replace(season_of((18, 18, 17, 17, 16, 16, 9, 9, 8, 8)), rivals=(rivals,))
    plan = plan_lineups(season, Wishes(5, 0.5), ())
    assert {each.player.town_hall for each in plan.outlooks if each.days} == {16, 17, 18}
    assert sum(each.full_medals_chance for each in plan.outlooks) > 5.5


def test_with_no_time_to_share_the_line_ups_for_stars_stand(monkeypatch):
    monkeypatch.setattr(lineups, "_SECONDS", 0)
    plan = plan_lineups(season_of(), Wishes(5, 1), ())
    assert [set(day) for day in plan.days] == [{tag_of(US, n) for n in range(1, 6)}] * 7
