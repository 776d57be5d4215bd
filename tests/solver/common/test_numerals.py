from fractions import Fraction

import pytest

from solver.common.durations import DAY, parse_timer
from solver.common.errors import Refusal
from solver.common.numerals import decimal_marks, readings


@pytest.mark.parametrize(
    "text", ["1200.5", "1,200.5", "1.200,5", "1 200,50", "1'200.5", "+1.2005E3", "١٢٠٠.٥"]
)
def test_every_spelling_has_the_one_reading(text):
    assert readings(text) == [Fraction(2401, 2)]


def test_a_doubtful_number_has_both_readings_until_its_neighbours_decide():
    assert readings("1,200") == [Fraction(6, 5), 1200]
    assert readings("1,200", decimal_marks(["1,200", "24,5"])) == [Fraction(6, 5)]


@pytest.mark.parametrize("text", ["", ".", "-1", "1,2,3", "1,200 300", "nan", "9" * 5000])
def test_what_is_no_number_has_no_reading(text):
    assert readings(text) == []


def test_a_timer_reads_thousands():
    assert parse_timer("lab 1,440 min").seconds == parse_timer("lab 86.400s").seconds == DAY
    assert parse_timer("lab 1.500 d").seconds == 1.5 * DAY
    with pytest.raises(Refusal, match="1h 15m or 52d 2h"):
        parse_timer("lab 1,250 h")
