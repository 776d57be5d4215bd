"""The spec of everything that has levels: clashy.py's, with every update laid over it."""

from functools import cache

from solver.clans.gamedata.library import Spec, library_specs
from solver.clans.gamedata.updates import UPDATES, GameDataError, by_name


@cache
def specs() -> dict[int, Spec]:
    found = library_specs()
    for update in UPDATES:
        update.lay_over(found)
    top, latest = max(by_name(found)["Town Hall"]["levels"]), UPDATES[-1]
    if top != latest.town_hall:
        raise GameDataError(f"The data's top Town Hall is {top}, unlike {latest.path.name}.")
    return found


def id_named(name: str) -> int:
    """For the names by which one spec refers to another."""
    if name not in _ids():
        raise GameDataError(f"The game data refers to {name!r}, which it does not have.")
    return _ids()[name]


@cache
def _ids() -> dict[str, int]:
    return {name: spec["id"] for name, spec in by_name(specs()).items()}
