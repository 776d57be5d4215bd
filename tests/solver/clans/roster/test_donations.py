from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.clans.roster.donations import Donor, fewest_donors, read_request
from solver.clans.village.state import maxed
from solver.common.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "2 dragons, rage, blimp",
        "Dragon x2; 1x Rage Spell and a Battle Blimp",
        "2 drags 1 rage 1 blimp",
        "2 × Dragon\nrage + blimp,",
        "dragon, dragon, rage 1, blimp",
        "https://link.clashofclans.com/en?action=CopyArmy&army=i2x8-1x52d1x2u10x0",
    ],
)
def test_a_request_as_people_type_it(typed):
    request = {each.name: count for each, count in read_request(typed).items()}
    assert request == {"Dragon": 2, "Rage Spell": 1, "Battle Blimp": 1}


@pytest.mark.parametrize(
    ("typed", "why"),
    [(" , ", "1 to 12"), ("u10x0", "nothing"), ("i2x195", "nothing"), ("7", "know")],
)
def test_an_empty_request_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_request(typed)


@given(st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5), max_size=7))
def test_no_fewer_donors_give_the_best_levels(levels):
    wanted = list(read_request("barbarian, archer, giant, wizard, rage"))
    villages = [
        maxed(12).with_levels({each.id: n for each, n in zip(wanted, row, strict=True)})
        for row in levels
    ]
    offers = fewest_donors(wanted, [Donor(str(n), v) for n, v in enumerate(villages)], None, 1)

    def best(team):
        return {u: top for u in wanted if (top := max((v.level(u) for v in team), default=0))}

    assert {each.unit: each.arrives for each in offers} == best(villages)
    assert all(villages[int(each.donor)].level(each.unit) == each.arrives for each in offers)
    if offers:
        fewer = combinations(villages, len({each.donor for each in offers}) - 1)
        assert all(best(team) != best(villages) for team in fewer)
