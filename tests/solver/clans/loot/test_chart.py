from datetime import date
from itertools import pairwise

import pytest

from solver.clans.loot.chart import draw_loot
from solver.clans.village.resources import Loot
from solver.common.pictures import PINK, SKY, YELLOW
from tests.support.pictures import area, pixels, writing

# The legend repeats each colour above this row.
BELOW_LEGEND = 80


def bars(png, colour):
    """The height of each bar of a colour, from the left."""
    heights = pixels(png, colour)[BELOW_LEGEND:].sum(axis=0).tolist()
    return [now for before, now in pairwise(heights) if now and not before]


def test_each_days_bars_stand_as_high_as_its_loot():
    loot = [Loot(400_000, 800_000, 1_000), Loot(), Loot(800_000, 200_000, 3_000)]
    with writing() as texts:
        png = draw_loot([(date(2026, 3, day), each) for day, each in enumerate(loot, 8)])
    tallest = max(bars(png, YELLOW))
    assert bars(png, YELLOW) == pytest.approx([tallest / 2, tallest], abs=3)
    assert bars(png, PINK) == pytest.approx([tallest, tallest / 4], abs=3)
    low, high = bars(png, SKY)
    assert high == pytest.approx(3 * low, abs=6)
    assert {"Gold", "Elixir", "Dark elixir", "8 Mar", "10 Mar"} <= set(texts)


def test_with_no_dark_elixir_there_is_no_panel_for_it():
    png = draw_loot([(date(2026, 3, 8), Loot(gold=5))])
    assert bars(png, YELLOW) and not area(png, SKY)
