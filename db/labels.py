"""Finding what a user saved by the name that they gave it."""

from collections.abc import Iterable

from solver.common.errors import Refusal
from solver.common.text import quote, short_listing


def name_key(name: str) -> str:
    """Names that differ only in case or spacing are the same name."""
    return " ".join(name.casefold().split())


def not_found(what: str, typed: str, names: Iterable[str], how_to_add: str) -> Refusal:
    owned = [quote(name) for name in dict.fromkeys(names)]
    hint = f"You have {short_listing(owned, 10)}." if owned else how_to_add
    return Refusal(f"You have no {what} called {quote(typed)}. {hint}")
