"""A player's own table of units, to and from CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from solver.clans.army.solving.problem import Number, Troop, plain_number
from solver.clans.gamedata.unit_names import unit_names
from solver.clans.gamedata.upgradables import Kind
from solver.clans.village.state import MAX_SPACE
from solver.common.errors import Refusal
from solver.common.names import clean_label, squash
from solver.common.tables import unguard, write_csv
from solver.common.text import decode, listing, quote

MAX_UNITS = 200

_HEADINGS = {
    "name": ("name", "unit", "troop", "unitname", "troopname"),
    "housing": ("housing", "housingspace", "space"),
    "hitpoints": ("hitpoints", "hp", "health"),
    "dps": ("dps", "damagepersecond", "damage"),
    "cost": ("cost", "elixircost", "trainingcost", "price"),
}
_REQUIRED = ("name", "housing", "hitpoints", "dps")
_TOTALS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")
_LARGEST = {"housing": MAX_SPACE, "hitpoints": 10**6, "dps": 10**6, "cost": 10**8}
_GROUPED = r"[1-9]\d{{0,2}}(?:[{0}' ’]\d{{3}})+|[1-9]\d?(?:[{0}]\d\d)+[{0}]\d{{3}}"


def read_catalogue(content: bytes) -> tuple[Troop, ...]:
    delimiter, columns, rows = _table(decode(content))
    if not rows:
        raise Refusal("That file has a header and no units.")

    cells = {n: {c: row[i] for c, i in columns.items()} for n, row in rows.items()}
    numbers = [text for row in cells.values() for column, text in row.items() if column != "name"]
    marks = _decimal_marks(numbers, delimiter)
    has_costs = any(row.get("cost") for row in cells.values())

    troops: dict[str, Troop] = {}
    for number, row in cells.items():
        figures: dict[str, Fraction] = {}
        column = "name"
        try:
            if not squash(row["name"]):
                raise Refusal("The cell is empty, or has no letter or digit.")
            name = clean_label(unguard(row["name"]))
            if squash(name) in troops:
                raise Refusal(f"{quote(name)} is listed twice.")
            for column in (*_REQUIRED[1:], *["cost"] * has_costs):
                figures[column] = _figure(row[column], column, marks)
        except Refusal as fault:
            raise Refusal(f"Row {number}, column {column}: {fault}") from None
        troops[squash(name)] = own_troop(
            name, int(figures["housing"]), figures["hitpoints"], figures["dps"], figures.get("cost")
        )
    return tuple(troops.values())


def own_troop(
    name: str, housing: int, hitpoints: Number, dps: Number, cost: Number | None
) -> Troop:
    """A catalogue's unit. If the game has one of that name, groups and links work for it."""
    same = unit_names(Kind.TROOP).matches(name)
    return Troop(name, housing, hitpoints, dps, cost, same[0].id if len(same) == 1 else None)


def write_catalogue(troops: Sequence[Troop]) -> bytes:
    columns = [*_REQUIRED, *["cost"] * (troops[0].cost is not None)]
    rows = [
        [troop.name, *(plain_number(getattr(troop, column)) for column in columns[1:])]
        for troop in troops
    ]
    return write_csv(columns, rows)


def _table(text: str) -> tuple[str, dict[str, int], dict[int, list[str]]]:
    """The delimiter, each column's position, and the filled rows by their number in the sheet."""
    closest: dict[str, int] = {}
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            rows = [[" ".join(cell.split()) for cell in row] for row in reader]
        except csv.Error:
            continue
        # A title or a note may stand above the header.
        for position, header in enumerate(rows[:50]):
            columns = _columns(header)
            if all(column in columns for column in _REQUIRED):
                return delimiter, columns, _body(rows, position, columns)
            closest = max(closest, columns, key=len)
    missing = listing(column for column in _REQUIRED if column not in closest)
    raise Refusal(
        f"I found no column for {missing}. A catalogue is a CSV file whose header is "
        "name, housing, hitpoints, dps and, if you like, cost."
    )


def _columns(header: list[str]) -> dict[str, int]:
    titles = [squash(re.sub(r"[(\[].*", "", cell[:100])) for cell in header]
    columns = {}
    for column, headings in _HEADINGS.items():
        if title := next((each for each in headings if each in titles), None):
            if titles.count(title) > 1:
                raise Refusal(f"The header has two columns called {column}. Remove one.")
            columns[column] = titles.index(title)
    return columns


def _body(rows: list[list[str]], header_at: int, columns: dict[str, int]) -> dict[int, list[str]]:
    header = rows[header_at]
    body = {}
    width = max(columns.values()) + 1
    for number, row in enumerate(rows[header_at + 1 :], header_at + 2):
        row += [""] * (width - len(row))
        if not squash("".join(row)) or row == header or squash(row[columns["name"]]) in _TOTALS:
            continue
        if any(row[len(header) :]):
            raise Refusal(
                f"Row {number} has more cells than the header. "
                "If a number or a name holds the separator, put it in quotes."
            )
        body[number] = row
        if len(body) > MAX_UNITS:
            raise Refusal(f"A catalogue holds at most {MAX_UNITS} units, and that file has more.")
    return body


def _decimal_marks(numbers: list[str], delimiter: str) -> str:
    """The decimal marks that the file may be using, judged by all of its numbers."""
    possible = "".join(m for m in ".," if all(_read(text, m) is not None for text in numbers))
    fitting = [m for m in ".," if any(_read(t, m) is not None for t in numbers if m in t)]
    marks = possible or "".join(fitting) or "."
    # A spreadsheet that separates cells by commas writes its decimals with a point.
    return "." if delimiter == "," and "." in marks else marks


def _read(text: str, mark: str) -> Decimal | None:
    grouped = _GROUPED.format("," if mark == "." else ".")
    match = re.fullmatch(
        rf"\+?({grouped}|\d{{0,15}})(?:[{mark}](\d{{0,20}}))?(e[-+]?\d\d?)?", text, re.IGNORECASE
    )
    if not match or not (match[1] or match[2]):
        return None
    whole = re.sub(r"\D", "", match[1])
    return Decimal(f"{whole or 0}.{match[2] or 0}{match[3] or ''}")


def _figure(text: str, column: str, marks: str) -> Fraction:
    healer_hint = " For a healer, enter 0." * (column == "dps")
    if not text:
        raise Refusal(f"The cell is empty.{healer_hint}")
    if re.match(r"[-−(] ?\d", text):
        raise Refusal(f"{quote(text)} is negative.{healer_hint}")
    readings = sorted({each for mark in marks if (each := _read(text, mark)) is not None})
    if not readings:
        raise Refusal(f"{quote(text)} is not a number.{healer_hint}")
    if len(readings) > 1:
        raise Refusal(
            f"{quote(text)} could be {readings[0].normalize():f} or {readings[1]:.0f}. "
            "Save the file without thousands separators."
        )
    if readings[0] > _LARGEST[column]:
        raise Refusal(f"{quote(text)} is over the limit of {_LARGEST[column]:,}.")
    # Spreadsheets leave binary dust, such as 18.000000000000004.
    figure = Fraction(round(readings[0], 4))
    if column == "housing" and (figure < 1 or figure.denominator > 1):
        raise Refusal(f"{quote(text)} is not a whole number of 1 or more.")
    return figure
