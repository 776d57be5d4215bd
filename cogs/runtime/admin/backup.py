"""`warcamp backup` and `warcamp restore`."""

from datetime import UTC, datetime
from pathlib import Path

from cogs.runtime.call import precise_now
from cogs.runtime.settings import load_settings
from db.engine import files
from solver.common.errors import Refusal


def backup(target: Path | None) -> int:
    """`target` is a new file or a folder. By default the copy goes beside the database."""
    path = load_settings().warcamp_db
    if target is None or target.is_dir():
        target = (target or path.parent) / _dated(path, "bak").name
    if target.exists():
        raise Refusal(f"{target} already exists. Give a new name.")
    files.copy_database(path, target)
    print(target)
    return 0


def restore(source: Path) -> int:
    path = load_settings().warcamp_db
    set_aside = _dated(path, "replaced")
    files.restore(source, path, set_aside)
    kept = f" The old database is kept as {set_aside}." if set_aside.exists() else ""
    print(f"Restored {path}.{kept}")
    return 0


def _dated(path: Path, ending: str) -> Path:
    return path.with_name(
        f"{path.name}.{datetime.fromtimestamp(precise_now(), UTC):%Y%m%d-%H%M%S-%f}.{ending}"
    )
