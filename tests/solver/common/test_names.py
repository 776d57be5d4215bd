from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.common.errors import Refusal
from solver.common.names import MAX_LABEL_LENGTH, Names, clean_label

NAMES = Names(
    "card", [("Mini P.E.K.K.A", 1), ("Bats", 2), ("Witch", 3), ("w", 3), ("Wizard", 4), ("w", 4)]
)


def test_case_punctuation_accents_and_plurals_do_not_matter():
    assert [NAMES.find(typed) for typed in ("MINI-pékka", "bat", "witches")] == [1, 2, 3]


def test_it_asks_and_suggests_but_never_guesses():
    with pytest.raises(Refusal, match=r"Witch or Wizard\?"):
        NAMES.find("W")
    with pytest.raises(Refusal, match="Did you mean Wizard"):
        NAMES.find("wizzard")


@given(st.text(max_size=50))
def test_a_label_is_one_short_line(typed):
    with suppress(Refusal):
        label = clean_label(typed)
        assert label.splitlines() == [label] and len(label) <= MAX_LABEL_LENGTH
