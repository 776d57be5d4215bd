"""Scores and amounts of elixir as people type them."""

import pytest

from solver.royale.reading.figures import parse_score


@pytest.mark.parametrize("text", ["2-1", " 2 : 1", "2 to 1", "2–1", "2 1"])
def test_scores(text):
    assert parse_score(text) == (2, 1)
