"""Write CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Text that would run as a formula gets a leading apostrophe, which keeps it text."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    # Without the byte order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def unguard(cell: str) -> str:
    """Take off the apostrophe that `write_csv` added."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
