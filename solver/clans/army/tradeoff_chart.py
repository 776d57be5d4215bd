"""The chart of /tradeoff."""

from collections import Counter
from collections.abc import Sequence

from solver.clans.army.solving.frontier import Span
from solver.common import pictures
from solver.common.text import shorten

_HATCHES = ("", "//", "", "..", "", "\\\\", "")


def draw_tradeoff(spans: Sequence[Span]) -> bytes:
    """The make-up of the best army against alpha, above its damage against its hitpoints."""
    from matplotlib.ticker import EngFormatter, MaxNLocator

    figure = pictures.new_figure(height=800)
    make_up, curve = figure.subplots(2, 1, height_ratios=(1.1, 1))

    edges = [0.0, *(float(span.alpha_to) for span in spans)]
    floor = [0] * len(spans)
    for (name, heights), colour, hatch in zip(
        _space_by_troop(spans).items(), pictures.PALETTE, _HATCHES, strict=False
    ):
        roof = [below + height for below, height in zip(floor, heights, strict=True)]
        # A leading underscore would hide the label.
        label = " " + shorten(name, 17)
        look = {"facecolor": colour, "hatch": hatch, "edgecolor": pictures.BACKGROUND}
        make_up.stairs(roof, edges, baseline=floor, fill=True, label=label, **look)
        floor = roof
    make_up.set(xlim=(0, 1), ylabel="Camp space", xlabel="← damage      alpha      hitpoints →")
    figure.legend(loc="outside upper center", ncols=3, handlelength=1, columnspacing=0.8)

    hitpoints = [float(span.solution.hitpoints) for span in spans]
    damage = [float(span.solution.damage) for span in spans]
    curve.plot(hitpoints, damage, "o-", markersize=11)
    curve.set(xlabel="Hitpoints", ylabel="Damage a second")
    curve.margins(0.12)
    for axis in (curve.xaxis, curve.yaxis):
        axis.set_major_locator(MaxNLocator(4))
        axis.set_major_formatter(EngFormatter(sep=""))
    labelled = -1
    for index, point in enumerate(zip(hitpoints, damage, strict=True)):
        # Number only the points that stand clear of the last numbered one.
        if labelled < 0 or point[0] - hitpoints[labelled] > (hitpoints[-1] - hitpoints[0]) / 14:
            curve.annotate(str(index + 1), point, xytext=(6, 9), textcoords="offset points")
            labelled = index
    return pictures.figure_png(figure)


def _space_by_troop(spans: Sequence[Span]) -> dict[str, list[int]]:
    """Each troop's space in each army. Past the palette's size, the least used are "Others"."""
    spaces = [Counter({t.name: t.housing * n for t, n in s.solution.troops}) for s in spans]
    names = [name for name, _ in sum(spaces, Counter()).most_common()]
    if len(names) <= len(pictures.PALETTE):
        return {name: [each[name] for each in spaces] for name in names}
    shown = names[: len(pictures.PALETTE) - 1]
    others = [each.total() - sum(each[name] for name in shown) for each in spaces]
    return {name: [each[name] for each in spaces] for name in shown} | {"Others": others}
