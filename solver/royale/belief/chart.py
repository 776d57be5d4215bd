"""A chart of their elixir over a match."""

import math

from solver.common.pictures import FAINT_INK, ORANGE, SKY, figure_png, new_figure
from solver.royale.belief.review import Review
from solver.royale.belief.timeline import Timeline
from solver.royale.data.clock import FULL_BAR, MATCH_LENGTH, REGULATION, show_clock
from solver.royale.data.interval import Interval

_SHORTEST_CHART = 10  # Seconds.


def elixir_chart(review: Review) -> bytes:
    times, bars = zip(*_band(Timeline(review.history), review.time), strict=True)
    lows, highs = zip(*bars, strict=True)
    figure = new_figure(480)
    axes = figure.subplots()
    axes.fill_between(times, lows, highs, color=SKY, linewidth=1.5, label="Their elixir")
    for number, (start, end) in enumerate(review.openings):
        label = "" if number else "Open to a push"
        axes.axvspan(start, end, color=ORANGE, alpha=0.55, linewidth=0, zorder=0, label=label)
    first = math.floor(review.history.joined)
    last = max(review.time, first + _SHORTEST_CHART)
    if first < REGULATION < last:
        axes.axvline(REGULATION, color=FAINT_INK, linewidth=1.5, linestyle=":")
    step = next(step for step in (5, 10, 15, 30, 60) if (last - first) / step <= 5)
    ticks = range(math.ceil(first / step) * step, math.floor(min(last, MATCH_LENGTH)) + 1, step)
    axes.set_xticks(ticks, [show_clock(tick) for tick in ticks])
    axes.set(
        xlim=(first, last + (last - first) / 100),
        ylim=(0, FULL_BAR + 0.2),
        yticks=range(0, FULL_BAR + 1, 2),
    )
    axes.grid(axis="y")
    axes.set_axisbelow(True)
    figure.legend(loc="outside upper center", ncols=2)
    return figure_png(figure)


def _band(timeline: Timeline, until: float) -> list[tuple[float, Interval]]:
    """The interval every second, and on both sides of every play."""
    points = []
    for index, after in enumerate(timeline.after_plays):
        points += [(after.time, timeline.before_play(index).elixir), (after.time, after.elixir)]
    seconds = range(math.ceil(timeline.history.joined), math.ceil(until))
    between = {*seconds, until} - {time for time, _ in points}
    points += [(time, timeline.at(time).elixir) for time in between]
    return sorted(points, key=lambda point: point[0])
