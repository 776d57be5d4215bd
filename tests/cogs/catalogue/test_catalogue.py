from db.catalogues import MAX_CATALOGUES
from solver.clans.army.catalogue import read_catalogue
from tests.support import worked_example

OLD = ("old.csv", worked_example.CSV)
INVENTED = ("new.csv", b"name,housing,hitpoints,dps\nOgre,7,100.5,10\n")


async def test_import_list_show_export_and_delete(player):
    assert "9 units" in (await player.types("catalogue import", name="Old", file=OLD)).text
    assert "Old: 9 units" in (await player.types("catalogue list")).text
    assert "Dragon: 20 · 1,900 · 140" in (await player.types("catalogue show", name="old")).text
    files = await (await player.types("catalogue export", name="OLD")).files()
    assert read_catalogue(files["catalogue.csv"]) == read_catalogue(worked_example.CSV)
    await player.types("catalogue delete", name="old")
    assert (await player.types("catalogue show", name="old")).refused


async def test_a_bad_file_leaves_the_old_catalogue(player):
    await player.types("catalogue import", name="old", file=OLD)
    bad = ("old.csv", worked_example.CSV.replace(b"520", b"five"))
    answer = await player.types("catalogue import", name="old", file=bad)
    assert answer.refused and "Row 6, column hitpoints" in answer.text
    assert "520" in (await player.types("catalogue show", name="old")).text


async def test_invented_units_use_at_most_the_space_and_get_no_link(player):
    await player.types("catalogue import", name="new", file=INVENTED)
    army = await player.types("army", catalogue="new", space=20)
    assert "2 × Ogre" in army.text and army.buttons == ["Adjust"]
    assert (
        "no cost column"
        in (await player.types("army", catalogue="new", space=20, goal="cost")).text
    )
    assert "needs your camp space" in (await player.types("army", catalogue="new")).text


async def test_a_catalogue_too_long_for_a_message_comes_whole_as_a_file(player):
    rows = "".join(f"A unit with a long name {n},1,{n},1\n" for n in range(200))
    file = ("big.csv", f"name,housing,hitpoints,dps\n{rows}".encode())
    await player.types("catalogue import", name="big", file=file)
    files = await (await player.types("catalogue show", name="big")).files()
    assert files["answer.txt"].count(b"long name") == 200


async def test_catalogues_are_limited_and_belong_to_one_player(player, other_player):
    for number in range(MAX_CATALOGUES):
        await player.types("catalogue import", name=f"c{number}", file=INVENTED)
    assert (await player.types("catalogue import", name="more", file=INVENTED)).refused
    assert "Replaced" in (await player.types("catalogue import", name="c0", file=OLD)).text
    assert (await other_player.types("catalogue export", name="c0")).refused
    assert await other_player.is_offered("army", "catalogue") == []
