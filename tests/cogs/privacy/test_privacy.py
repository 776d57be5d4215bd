import json
from io import BytesIO
from zipfile import ZipFile

from db.engine.schema import tables_of
from solver.common.archives import json_file
from tests.support.tour import fill_every_table


async def exported(player):
    return json.loads((await (await player.types("privacy export")).files())["warcamp-data.json"])


async def test_export_and_delete_cover_every_table_and_only_one_player(
    player, other_player, db, tmp_path
):
    await fill_every_table(player)
    await fill_every_table(other_player)
    await player.types("troops set", village="A secret name", town_hall=3)
    mine, theirs = await exported(player), await exported(other_player)
    for table in await tables_of(db, "user"):
        assert mine[table], f"The tour leaves nothing in {table}, so this test cannot vouch for it"
        assert {row["user_id"] for row in mine[table]} == {player.id}
        assert len(mine[table]) + len(theirs[table]) == len(await db.all(f"SELECT * FROM {table}"))

    question = await player.types("privacy delete")
    assert await exported(player) == mine
    assert (await player.presses(question, "Erase it all")).private
    assert not any((await exported(player)).values())
    assert await exported(other_player) == theirs
    for file in tmp_path.glob("warcamp.db*"):
        assert b"A secret name" not in file.read_bytes()


def test_a_large_export_is_zipped_to_fit_on_discord():
    data = ["a raid" * 100] * 20_000
    name, content = json_file("data", data)
    assert name == "data.zip" and len(content) < 10 * 2**20
    assert json.loads(ZipFile(BytesIO(content)).read("data.json")) == data
