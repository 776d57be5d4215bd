from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from solver.common.amounts import MAX_AMOUNT, parse_amount, short_amount
from solver.common.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        *("1.2m", "1,2M", " 1.2 Million ", "1200k", "1 200 K", "12 lakh", "0.12 crore", "+1.2kk"),
        *("1200000", "1,200,000", "1.200.000", "1 200 000", "1'200'000", "12,00,000"),
        "1\N{NARROW NO-BREAK SPACE}200\N{NO-BREAK SPACE}000",
    ],
)
def test_every_spelling_gives_the_same_amount(typed):
    assert parse_amount(typed) == 1_200_000


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.200k", "1,200 or 1,200,000"),
        ("1,250m", "1,250,000 or 1,250,000,000"),
        ("1.5", "leave out a k"),
        ("-5k", "negative"),
        ("11b", "too much"),
        ("1,20,0", "can't read"),
        ("nan", "can't read"),
        ("1e6", "can't read"),
        ("", "can't read"),
    ],
)
def test_a_doubtful_amount_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_amount(typed)


@given(st.integers(0, MAX_AMOUNT), st.sampled_from(["", ",", ".", " ", "'", "_"]))
def test_any_amount_reads_back_with_any_separator(amount, separator):
    assert parse_amount(f"{amount:,}".replace(",", separator)) == amount


@given(st.integers(0, MAX_AMOUNT))
@example(999_999)
def test_a_short_amount_reads_back_to_three_figures(amount):
    assert parse_amount(short_amount(amount)) == pytest.approx(amount, rel=0.005)


@given(st.text("0123456789.,' kmb-٣", max_size=30) | st.text())
@example("9" * 25 + "b")
def test_any_text_is_an_amount_or_a_refusal(typed):
    with suppress(Refusal):
        assert 0 <= parse_amount(typed) <= MAX_AMOUNT
