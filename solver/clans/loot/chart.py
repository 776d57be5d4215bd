"""The chart of /loot stats."""

from collections.abc import Sequence
from datetime import date

from solver.clans.village.resources import Loot
from solver.common import pictures
from solver.common.amounts import short_amount

_MOST_DATES = 4


def draw_loot(days: Sequence[tuple[date, Loot]]) -> bytes:
    """Each day's gold and elixir, above its dark elixir if there is any."""
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    has_dark = any(loot.dark for _, loot in days)
    figure = pictures.new_figure(height=640 if has_dark else 440)
    ratios = (2, 1) if has_dark else (1,)
    panels = figure.subplots(len(ratios), sharex=True, squeeze=False, height_ratios=ratios)[:, 0]
    places = range(len(days))
    gold, elixir = [loot.gold for _, loot in days], [loot.elixir for _, loot in days]
    panels[0].bar([x - 0.2 for x in places], gold, 0.4, color=pictures.YELLOW, label="Gold")
    panels[0].bar([x + 0.2 for x in places], elixir, 0.4, color=pictures.PINK, label="Elixir")
    if has_dark:
        dark = [loot.dark for _, loot in days]
        panels[1].bar(places, dark, 0.8, color=pictures.SKY, label="Dark elixir")

    for panel in panels:
        panel.set_ylim(0, max(panel.get_ylim()[1], 1))
        panel.yaxis.set_major_locator(MaxNLocator(3, integer=True))
        panel.yaxis.set_major_formatter(FuncFormatter(lambda amount, _: short_amount(amount)))
        panel.tick_params(labelsize=22)
        panel.grid(axis="y")
        panel.set_axisbelow(True)
    # Counted back from the end, so that the latest day has its date.
    dated = places[:: -(len(days) // _MOST_DATES + 1)]
    panels[-1].set_xticks(dated, [f"{days[x][0].day} {days[x][0]:%b}" for x in dated])
    figure.legend(loc="outside upper center", ncols=3, handlelength=1, fontsize=22)
    return pictures.figure_png(figure)
