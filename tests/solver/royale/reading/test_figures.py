"""Scores and amounts of elixir as people type them."""

import pytest

from solver.common.errors import Refusal
from solver.royale.reading.figures import parse_elixir, parse_score


@pytest.mark.parametrize("text", ["2-1", " 2 : 1", "2 to 1", "2–1", "2 1"])
def test_scores(text):
    assert parse_score(text) == (2, 1)


def test_both_sides_cannot_have_three_crowns():
    with pytest.raises(Refusal, match="can't be 3–3"):
        parse_score("3-3")


@pytest.mark.parametrize("text", ["3.5-5", "3,5 to 5", "5 – 3.5", "3.5..5"])
def test_a_range_of_elixir(text):
    assert parse_elixir(text) == (3.5, 5)


@pytest.mark.parametrize("text", ["", "-1", "11", "1-2-3", "nan"])
def test_what_is_no_amount_of_elixir_is_refused(text):
    with pytest.raises(Refusal, match="0 to 10"):
        parse_elixir(text)
