"""Faults of the disk or the file, as sentences that say what to do."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from solver.common.errors import Refusal

log = logging.getLogger(__name__)
# In the terminal, where logging is not set up, the refusal says it all.
log.addHandler(logging.NullHandler())

DAMAGED = "the database is damaged. The host must put a backup in its place with warcamp restore"
_TROUBLES = {
    sqlite3.SQLITE_FULL: "the disk is full. The host must free some space",
    sqlite3.SQLITE_BUSY: "another program has locked the database. Try again in a moment",
    sqlite3.SQLITE_READONLY: "the database is read-only. The host must make it writable",
    sqlite3.SQLITE_CANTOPEN: "the database cannot be opened. The host must check WARCAMP_DB",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. The host must check it",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}


class StorageTrouble(Refusal):
    """The database cannot be used just now, through no fault of the command."""


@contextmanager
def reporting_trouble() -> Iterator[None]:
    """A mistake in SQL is not trouble of this kind, and stays an error."""
    try:
        yield
    except sqlite3.Error as error:
        trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if not trouble:
            raise
        log.error("SQLite: %s", error)
        raise StorageTrouble(f"Nothing was changed, because {trouble}.") from error
