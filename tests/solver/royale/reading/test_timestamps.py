"""Clock times as people type them."""

from solver.royale.data.clock import show_clock
from solver.royale.reading.timestamps import parse_clock


def test_every_clock_time_is_read_back():
    assert [parse_clock(show_clock(time)) for time in range(301)] == list(range(301))
