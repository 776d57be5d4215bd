"""The one grammar for numbers as people and spreadsheets write them: 1,200.5, 1.200,5, 2.5E+04."""

import re
from collections.abc import Collection
from fractions import Fraction

# Finds a number within other text. Only `readings` says whether it is a sound one.
NUMERAL = r"(?:\d+(?:[.,'’_]\d+)*|\.\d+)"
MARKS = ".,"


def _grammar(mark: str) -> re.Pattern[str]:
    other = re.escape(MARKS.replace(mark, ""))
    # Thousands in threes, or in the Indian twos before the last three.
    threes = rf"[1-9]\d{{0,2}}(?P<gap>[{other}'’_ ])(?:\d{{3}}(?P=gap)){{0,4}}\d{{3}}"
    twos = rf"[1-9]\d?{other}(?:\d\d{other}){{1,5}}\d{{3}}"
    return re.compile(
        rf"\+?(?P<whole>{threes}|{twos}|\d{{0,24}})(?:[{mark}](?P<part>\d{{0,20}}))?"
        r"(?:e(?P<power>[-+]?\d\d?))?",
        re.IGNORECASE,
    )


_GRAMMARS = {mark: _grammar(mark) for mark in MARKS}


def readings(text: str, marks: str = MARKS) -> list[Fraction]:
    """Every value, of 0 or more, that the text can mean under these decimal marks; least first.

    "1,200" has two, and the caller decides or asks. What is not a number has none.
    """
    values = set()
    for mark in marks:
        match = _GRAMMARS[mark].fullmatch(" ".join(text.split()))
        if match and (match["whole"] or match["part"]):
            whole, part = re.sub(r"\D", "", match["whole"]), match["part"] or ""
            power = int(match["power"] or 0) - len(part)
            values.add(int(whole + part) * Fraction(10) ** power)
    return sorted(values)


def decimal_marks(texts: Collection[str]) -> str:
    """The decimal marks that a file may be using, judged by all of its numbers."""
    possible = [mark for mark in MARKS if all(readings(text, mark) for text in texts)]
    fitting = [mark for mark in MARKS if any(readings(t, mark) for t in texts if mark in t)]
    return "".join(possible or fitting) or "."
