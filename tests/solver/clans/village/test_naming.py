import pytest

from solver.clans.village.naming import given_name, near_miss


@pytest.mark.parametrize(
    ("others", "name"),
    [
        ({}, "TH14 Main"),
        ({"Mini": 6}, "TH14 Main"),
        ({"Big": 16}, "TH14 Alt"),
        ({"main": 9}, "TH14 Alt"),
        ({"TH12 Main": 12, "TH9 Alt": 9}, "TH14 Alt 2"),
    ],
)
def test_a_given_name_is_free_and_only_the_highest_is_main(others, name):
    assert given_name(14, others) == name


@pytest.mark.parametrize("typed", ["Mian", "man", "Mainn", "Maim", "Ma in"])
def test_a_slip_is_a_near_miss(typed):
    assert near_miss(typed, ["Alt", "Main"]) == "Main"


@pytest.mark.parametrize("typed", ["Mini", "Main 2", "Alt 2", "B", "🐉"])
def test_another_name_is_not(typed):
    assert near_miss(typed, ["Main", "Alt 1", "A", "🏰"]) is None
