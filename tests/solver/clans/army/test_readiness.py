from dataclasses import replace

import pytest

from solver.clans.army.choice import plan_army
from solver.clans.army.readiness import rank_styles
from solver.clans.army.request import Request
from solver.clans.army.solving.formulation import Program
from solver.clans.army.styles.definition import war_styles
from solver.clans.gamedata.upgradables import Kind, unit
from solver.clans.village.state import maxed
from tests.support.villages import village_with


def share(village, style="Root Riders", **request):
    return plan_army(Request(village, style=style, **request)).readiness.share


@pytest.mark.parametrize("kind", [Kind.TROOP, Kind.SPELL, Kind.HERO, Kind.EQUIPMENT, Kind.PET])
def test_every_part_of_an_army_counts(kind):
    top = maxed(15)
    low = top.with_levels({i: 1 for i, _ in top.levels if unit(i).kind is kind})
    assert share(low) < share(top) == 1


def test_a_main_troop_counts_for_more_than_a_lesser_one_and_an_unused_one_for_nothing():
    main, lesser, unused = (village_with(15, **{name: 1}) for name in ("root", "healer", "goblin"))
    assert share(main) < 1 and share(lesser) < 1 and share(unused) == 1
    assert share(village_with(9, hog=1), "Hogs") < share(village_with(9, wizard=1), "Hogs")


def test_small_camps_count_unless_the_space_is_a_what_if():
    small = replace(maxed(15), space=240)
    assert share(small) == 240 / 320 and share(small, space=200) == 1


def test_ranking_solves_nothing(monkeypatch):
    monkeypatch.delattr(Program, "best")
    ranking = rank_styles(war_styles().values(), village_with(14, dragon=3), supers=True)
    merits = [each.merit for each in ranking]
    assert len(merits) > 5 and merits == sorted(merits, reverse=True)
