"""warcamp doctor, backup and restore."""

import sqlite3
from contextlib import closing
from pathlib import Path


def town_hall(warcamp):
    return warcamp("troops", "list", "--json").json["villages"][0]["town_hall"]


def test_a_backup_restores_over_a_damaged_database_which_is_kept(warcamp, tmp_path):
    warcamp("troops", "set", "--town-hall", 9)
    backup = Path(warcamp("backup").out.strip())
    assert backup.stat().st_mode & 0o777 == 0o600
    assert "already exists" in warcamp("backup", backup).err
    (tmp_path / "warcamp.db").write_bytes(b"damaged" * 1000)
    assert "warcamp restore" in warcamp("troops", "list").err
    assert warcamp("restore", backup).status == 0
    assert town_hall(warcamp) == 9
    (kept,) = tmp_path.glob("*.replaced")
    assert kept.read_bytes().startswith(b"damaged")


def test_restore_refuses_a_bad_backup_and_a_database_in_use(warcamp, tmp_path):
    warcamp("troops", "set", "--town-hall", 9)
    warcamp("backup", "good.db")
    warcamp("troops", "set", "--town-hall", 10)
    (tmp_path / "bad.db").write_bytes((tmp_path / "good.db").read_bytes()[:6000])
    assert "not a sound" in warcamp("restore", "bad.db").err
    with closing(sqlite3.connect(tmp_path / "warcamp.db")) as running_bot:
        running_bot.execute("PRAGMA user_version")
        assert "Stop the bot" in warcamp("restore", "good.db").err
    assert town_hall(warcamp) == 10
