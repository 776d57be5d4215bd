"""Cut a typed list or a saved sheet of plays into entries: a clock time and some words."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from solver.common.names import squash
from solver.royale.reading.clock_times import CLOCK, OVERTIME

_CLOCK = re.compile(rf"(?<!gain ){CLOCK}", re.IGNORECASE)
_OVERTIME = re.compile(OVERTIME, re.IGNORECASE)
_STAMP = re.compile(rf"(?:{OVERTIME}\W*)?{_CLOCK.pattern}", re.IGNORECASE)
_STAMP_AFTER_WORDS = re.compile(rf"{_CLOCK.pattern}(?:\W*{OVERTIME}\W*$)?", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;|\t]")
_DECIMAL_COMMA = re.compile(r"(gain \d+),(\d)(?![\w:.])", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\s*\d+[.)]\s")
_FILLER = re.compile(r"^(?:at|then|and)\b|\b(?:at|then|and)$", re.IGNORECASE)
_TRIMMINGS = " \"'“”‘’`-–—:.@*•=>()[]#\ufeff"
_TIME_HEADERS = {"time", "clock", "gametime", "gameclock", "timeleft"}
_CARD_HEADERS = {"card", "cards", "cardname", "play", "plays"}
_OTHER_HEADERS = {"cost", "amount", "ot", "overtime"}


@dataclass
class Entry:
    line: int
    clock: str = ""
    words: str = ""
    overtime: bool = False


def split_entries(text: str) -> Iterator[Entry]:
    """Entries in order. The time may come before or after the words, and either may be missing."""
    for number, cells in enumerate(_rows(text.splitlines()), 1):
        yield from _row_entries(number, [" ".join(cell.split()) for cell in cells])


def _rows(lines: list[str]) -> Iterator[list[str]]:
    """Each line's cells. Under a header that names the columns, notes and the like are dropped."""
    delimiter, wanted = "", None
    for line in lines:
        if wanted:
            cells = next(csv.reader([line], delimiter=delimiter), [])
            yield [_read_cell(wanted[at], cell) for at, cell in enumerate(cells) if at in wanted]
            continue
        cells = _SEPARATOR.split(_DECIMAL_COMMA.sub(r"\1.\2", _LIST_NUMBER.sub("", line)))
        if (wanted := _wanted_columns(cells)) and (separator := _SEPARATOR.search(line)):
            delimiter = separator[0]
        yield [] if wanted else cells


def _wanted_columns(cells: list[str]) -> dict[int, str] | None:
    names = [squash(cell) for cell in cells]
    if _TIME_HEADERS.isdisjoint(names) or _CARD_HEADERS.isdisjoint(names):
        return None
    known = _TIME_HEADERS | _CARD_HEADERS | _OTHER_HEADERS
    return {index: name for index, name in enumerate(names) if name in known}


def _read_cell(column: str, cell: str) -> str:
    if _OVERTIME.fullmatch(column):
        return "" if squash(cell) in ("", "0", "n", "no", "false") else "ot"
    return re.sub(r"(?<=\d),(?=\d)", ".", cell)


def _row_entries(number: int, cells: list[str]) -> Iterator[Entry]:
    pieces = [piece for cell in cells for piece in _pieces(cell) if piece.strip(_TRIMMINGS)]
    entry = Entry(number)
    for index, piece in enumerate(pieces, 1):
        piece, marks = _OVERTIME.subn(" ", piece)
        clock = found[0] if (found := _CLOCK.search(piece)) else ""
        words = _FILLER.sub("", _CLOCK.sub(" ", piece).strip(_TRIMMINGS)).strip(_TRIMMINGS)
        if not clock and re.fullmatch(r"[\d.]+", words):
            # After a name this is the cost column. Before one, it only numbers the rows.
            entry.words += f" {words}" if entry.words else ""
            continue
        marks_the_next = (
            not (clock or words) and entry.clock and entry.words and index < len(pieces)
        )
        if (clock and entry.clock) or (words and entry.words) or marks_the_next:
            yield entry
            entry = Entry(number)
        entry.clock = entry.clock or clock
        entry.words = entry.words or words
        entry.overtime |= marks > 0
    if entry.clock or entry.words or entry.overtime:
        yield entry


def _pieces(cell: str) -> list[str]:
    """Part plays that have only spaces between them."""
    stamps = list(_STAMP.finditer(cell))
    if len(stamps) < 2:
        return [cell]
    if cell[: stamps[0].start()].strip(_TRIMMINGS):
        cuts = [stamp.end() for stamp in _STAMP_AFTER_WORDS.finditer(cell)]
    else:
        cuts = [stamp.start() for stamp in stamps]
    return [cell[start:end] for start, end in zip([0, *cuts], [*cuts, len(cell)], strict=True)]
