import json
import sqlite3
from contextlib import closing

from db.engine.schema import tables_of
from db.timed_work import SENT_MESSAGE_SECONDS, SentMessages
from tests.support.players import time_passes
from tests.support.tour import fill_every_table, serve_game


async def exported(player):
    return json.loads((await (await player.types("privacy export")).files())["warcamp-data.json"])


async def test_export_and_delete_cover_every_table_and_only_one_player(
    game_api, server, db, tmp_path
):
    player, other_player = (server.join(name, manager=True) for name in ("ada", "bo"))
    serve_game(game_api)
    await fill_every_table(player, other_player)
    await player.types("troops set", village="A secret name", town_hall=3)
    mine, theirs = await exported(player), await exported(other_player)
    for table in await tables_of(db, "user"):
        assert mine[table], f"The tour leaves nothing in {table}, so this test cannot vouch for it"
        assert {row["user_id"] for row in mine[table]} == {player.id}
        owned = await db.number(f"SELECT count(user_id) FROM {table}")
        assert len(mine[table]) + len(theirs[table]) == owned

    question = await player.types("privacy delete")
    assert await exported(player) == mine
    assert (await player.presses(question, "Erase it all")).private
    assert not any((await exported(player)).values())
    assert await exported(other_player) == theirs
    for file in tmp_path.glob("warcamp.db*"):
        assert b"A secret name" not in file.read_bytes()


async def test_an_erasure_is_final_and_a_copy_that_a_reader_holds_is_owned_up_to_and_goes(
    player, env, tmp_path
):
    def is_on_disk():
        return any(b"A secret name" in file.read_bytes() for file in tmp_path.glob("warcamp.db*"))

    await player.types("armies save", name="A secret name", link="u20x0")
    deleted = await player.types("armies delete", name="A secret name")
    with closing(sqlite3.connect(tmp_path / "warcamp.db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM armies").fetchall()
        answer = await player.types("privacy delete", confirm=True)
        assert "old copy" in answer.text and "keep nothing" not in answer.text
        await time_passes(env, 100)
    assert is_on_disk()
    await time_passes(env, 100)
    assert not is_on_disk()
    assert (await player.presses(deleted, "Undo")).refused and (await player.types("undo")).refused


async def test_the_names_of_sent_messages_are_forgotten_unasked(player, env, db):
    sent = SentMessages(db, user_id=player.id)
    await sent.add("a war's reminder", int(env.now().timestamp()))
    await time_passes(env, SENT_MESSAGE_SECONDS - 7200)
    assert await sent.has("a war's reminder")
    await time_passes(env, 14_400)
    assert not await sent.has("a war's reminder")
