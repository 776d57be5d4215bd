"""Charts of their elixir over a match, and of the testbeds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from solver.common.pictures import FAINT_INK, GREEN, INK, ORANGE, SKY, figure_png, new_figure
from solver.royale.clock import FULL_BAR, REGULATION, show_clock
from solver.royale.elixir import Timeline
from solver.royale.lab import CrownsResult, LanesResult, PushResult, Result, RevealResult
from solver.royale.review import Review
from solver.royale.zone import Interval

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHORTEST_CHART = 10  # Seconds.
_PANEL_HEIGHT = 400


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


def lab_chart(results: Sequence[Result]) -> bytes:
    """One panel for each testbed."""
    figure = new_figure(_PANEL_HEIGHT * len(results) + 60)
    figure.set_layout_engine("constrained", hspace=0.06)
    for row, result in enumerate(results, 1):
        axes = figure.add_subplot(len(results), 1, row)
        axes.grid(axis="y")
        axes.set_axisbelow(True)
        axes.locator_params(axis="both", nbins=5)
        match result:
            case PushResult():
                _draw_push(axes, result)
            case CrownsResult():
                _draw_crowns(axes, result)
            case LanesResult():
                _draw_lanes(axes, result)
            case RevealResult():
                _draw_reveal(axes, result)
    return figure_png(figure)


def _draw_push(axes: Axes, result: PushResult) -> None:
    nowhere = Interval(math.nan, math.nan)
    lows, highs = zip(*(region or nowhere for region in result.regions.values()), strict=True)
    axes.fill_between(list(result.regions), lows, highs, color=SKY, label="Push")
    axes.axvline(result.aversion, color=ORANGE, linestyle="--", label="Your λ")
    axes.set(title="Push: when it pays", xlabel="Fear of risk, λ", ylabel="My elixir")
    axes.set(xlim=(min(result.regions) - 0.02, max(result.regions) + 0.02), ylim=(0, FULL_BAR))
    axes.legend(loc="lower left", ncols=2)


def _draw_crowns(axes: Axes, result: CrownsResult) -> None:
    styles = {1: ("Ahead", SKY, "-"), 0: ("Level", GREEN, "--"), -1: ("Behind", ORANGE, ":")}
    for lead, (label, colour, dashes) in styles.items():
        percents = [100 * chance for chance in result.chances[lead]]
        steps = range(1, result.steps + 1)
        axes.plot(
            steps, percents, color=colour, linestyle=dashes, marker="o", markevery=[-1], label=label
        )
    axes.set(
        title="Crowns: chance of winning", xlabel="Steps left", ylabel="Percent", ylim=(0, 105)
    )
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.legend(loc="lower right", ncols=3, handlelength=1.2, columnspacing=1)


def _draw_lanes(axes: Axes, result: LanesResult) -> None:
    budgets = [split.budget for split in result.by_budget]
    axes.bar(budgets, [split.value for split in result.by_budget], color=SKY, label="Best split")
    bounds = [split.dual_bound for split in result.by_budget]
    axes.plot(budgets, bounds, color=ORANGE, label="Dual bound")
    axes.plot(result.chosen.budget, result.chosen.value, "o", color=INK, markersize=12)
    axes.set(title="Two lanes: value", xlabel="Elixir to spend", xticks=budgets[::2])
    axes.legend(loc="upper left")


def _draw_reveal(axes: Axes, result: RevealResult) -> None:
    counts = range(len(result.optimal))
    axes.plot(counts, [each.value for each in result.optimal], "o-", color=SKY, label="Optimal")
    axes.plot(counts, [each.value for each in result.greedy], "s--", color=ORANGE, label="Greedy")
    axes.set(title="Reveal: cards seen", xlabel="Probes made", xticks=counts)
    axes.legend(loc="lower right")
