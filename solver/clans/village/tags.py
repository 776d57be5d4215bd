"""Player tags."""

import re

from solver.common.errors import Refusal
from solver.common.text import quote

_LETTERS = "0289PYLQGRJCUV"


def tidy_tag(typed: str) -> str:
    """Mend the usual slips: lower case, no "#", and the letter O for zero."""
    return "#" + "".join(typed.upper().replace("O", "0").split()).lstrip("#")


def parse_tag(typed: str) -> str:
    tag = tidy_tag(typed)
    if not re.fullmatch(f"#[{_LETTERS}]{{3,14}}", tag):
        raise Refusal(
            f"{quote(typed)} is not a player tag. A tag looks like #2PP0JYRQ, uses only "
            f"{_LETTERS}, and is under your name in your profile."
        )
    return tag
