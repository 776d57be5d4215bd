from fractions import Fraction

import pytest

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
