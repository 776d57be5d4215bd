"""A chart of their elixir over a match."""

import math

from solver.common.pictures import FAINT_INK, ORANGE, SKY, figure_png, new_figure
from solver.royale.belief.review import Review
from solver.royale.belief.timeline import Timeline
from solver.royale.data.clock import FULL_BAR, REGULATION, show_clock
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
    end = max(review.time, _SHORTEST_CHART)
    if end > REGULATION:
        axes.axvline(REGULATION, color=FAINT_INK, linewidth=1.5, linestyle=":")
    step = next(step for step in (5, 10, 15, 30, 60) if end / step <= 5)
    ticks = range(0, math.floor(end) + 1, step)
    axes.set_xticks(ticks, [show_clock(tick) for tick in ticks])
    axes.set(xlim=(0, end * 1.01), ylim=(0, FULL_BAR + 0.2), yticks=range(0, FULL_BAR + 1, 2))
    axes.grid(axis="y")
    axes.set_axisbelow(True)
    figure.legend(loc="outside upper center", ncols=2)
    return figure_png(figure)


def _band(timeline: Timeline, until: float) -> list[tuple[float, Interval]]:
    """The interval every second, and on both sides of every play."""
    points = []
    for index, after in enumerate(timeline.after_plays):
        points += [(after.time, timeline.before_play(index).elixir), (after.time, after.elixir)]
    between = {*range(math.ceil(until)), until} - {time for time, _ in points}
    points += [(time, timeline.at(time).elixir) for time in between]
    return sorted(points, key=lambda point: point[0])
