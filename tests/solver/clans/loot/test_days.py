from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from solver.clans.loot.days import parse_zone, start_of_week, zone_named, zones
from solver.common.durations import DAY, MAX_TIMER_DAYS, TypedTimer, parse_timer, span
from solver.common.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        *("lab 2d 4h", "lab 2D4H", "2d 4h lab", "lab: 2 days, 4 hours", "lab in 2 days and 4 hrs"),
        *("lab 52h", "lab - 4h 2d", "lab 2d 3,5h 30 min", "lab\n2d\t240m."),
    ],
)
def test_every_spelling_gives_the_same_timer(typed):
    assert parse_timer(typed) == TypedTimer("lab", 2 * DAY + 4 * 3600)


def test_a_label_keeps_its_level_and_may_be_left_out():
    assert parse_timer("Dragon 5 3d") == TypedTimer("Dragon 5", 3 * DAY)
    assert parse_timer("2 heroes 1.5h") == TypedTimer("2 heroes", 5400)
    assert parse_timer("90m") == TypedTimer("Timer", 5400)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("lab", "no time"),
        ("lab 4:30", "no time"),
        ("lab 2 months", "no time"),
        ("lab 2h 30", "its unit"),
        ("lab 1:30h", "its unit"),
        ("lab 1 1/2h", "its unit"),
        ("lab 2d king 4h", "one timer"),
        ("lab 2h 3h", "twice"),
        ("lab -2h", "negative"),
        ("lab 0m", "from a second"),
        ("lab 61d", "60 days"),
        ("x" * 41 + " 1h", "40 characters"),
        ("9" * 5000 + "h", "at most 200"),
    ],
)
def test_a_doubtful_timer_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_timer(typed)


@given(st.integers(1, MAX_TIMER_DAYS * DAY))
def test_a_shown_span_reads_back_to_its_second_unit(seconds):
    assert 0 <= seconds - parse_timer(span(seconds)).seconds < min(3600, seconds / 24)


@given(st.text("0123456789 .,:-dhmsinſ", max_size=20) | st.text())
@example("5 mİn")
def test_any_text_is_a_timer_or_a_refusal(typed):
    with suppress(Refusal):
        assert 0 < parse_timer(typed).seconds <= MAX_TIMER_DAYS * DAY


@pytest.mark.parametrize(
    "typed", ["Asia/Kolkata", "asia/kolkata", "KOLKATA", "India", "utc+5:30", "GMT +0530", "+5.5"]
)
def test_every_spelling_gives_the_same_offset(typed):
    assert zone_named(parse_zone(typed)).utcoffset(datetime.now(UTC)) == timedelta(hours=5.5)


def test_an_offset_behind_utc_is_behind():
    assert zone_named(parse_zone("GMT-3")).utcoffset(None) == timedelta(hours=-3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("IST", "Kolkata or Europe/Dublin"), ("Kolkatta", "Did you mean"), ("UTC+15", "UTC-12")],
)
def test_a_doubtful_zone_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_zone(typed)


@given(st.text("UTC+-0123456789:./", max_size=9) | st.text(max_size=20))
def test_any_text_is_a_usable_zone_or_a_refusal(typed):
    with suppress(Refusal):
        assert abs(datetime.now(zone_named(parse_zone(typed))).utcoffset()) <= timedelta(hours=14)


def test_every_zone_that_is_offered_is_accepted():
    assert [parse_zone(each) for each in zones()] == zones()


def test_a_week_starts_on_monday():
    monday = int(datetime(2026, 1, 5, tzinfo=UTC).timestamp())
    assert start_of_week(monday) == start_of_week(monday + 7 * DAY - 1) == monday
    assert start_of_week(monday - 1) == monday - 7 * DAY
