from db.armies import MAX_ARMIES, Armies, SavedArmy
from db.library import MAX_BY_AUTHOR, MAX_SHARED, Library
from solver.clans.army.links import housing, read_link
from solver.clans.gamedata.upgradables import Kind
from tests.support.players import Player, Server

ELECTRO = "https://link.clashofclans.com/en?action=CopyArmy&army=h2m1e4_24i7x5u8x59-4x5s3x2-5x5"
BARBARIANS = "u20x0"


async def test_check_needs_no_village_and_with_one_says_what_it_lacks(player):
    alone = await player.types("armies check", link=f"look: <{ELECTRO}>")
    for words in ("TH11 and up", "8 × Electro Dragon", "Grand Warden (air): Eternal Tome"):
        assert words in alone.text
    await player.types("troops set", town_hall=9)
    checked = await player.types("armies check", link=ELECTRO)
    assert "Electro Dragon: locked until TH11" in checked.text
    fitted = await player.presses(checked, "Fit to my village")
    assert housing(read_link(fitted.link()).own, Kind.TROOP) == 220
    assert "Electro Dragon: replaced by Dragon" in fitted.text


def test_a_link_with_an_unknown_unit_has_no_space_and_is_neither_fieldable_nor_fitted(warcamp):
    link = ("--link", "u23x998-2x10")
    warcamp("troops", "set", "--town-hall", 12)
    checked = warcamp("armies", "check", *link, "--json").json
    assert (checked["space"], checked["town_hall"]) == (None, None) and checked["lacks"]
    assert "can't tell who can field it" in warcamp("armies", "check", *link).out
    fitted = warcamp("armies", "fit", *link)
    assert fitted.status == 2 and "Unknown troop 998" in fitted.err


async def test_a_poor_fit_is_called_poor_and_leads_to_the_players_own_army(player):
    await player.types("troops set", town_hall=13, levels="bowler 2")
    fitted = await player.types("armies fit", link="u14x132-5x7")
    assert "poor fit" in fitted.text and "Bowler is level 2 of" in fitted.text
    assert read_link((await player.presses(fitted, "My best army")).link()).heroes
    bare = await player.types("armies fit", link="u14x132-5x7", heroes=False)
    assert not read_link((await player.presses(bare, "My best army")).link()).heroes
    assert "poor" not in (await player.types("armies fit", link=ELECTRO)).text


async def test_an_army_is_filed_under_a_town_hall_that_can_field_it(player, db):
    await player.types("troops set", town_hall=10)
    await player.types("armies save", name="war", link=BARBARIANS)
    checked = await player.types("armies check", link="u8x110")
    await player.presses(checked, "Save", typing="war")
    saved = {each.town_hall: each.code for each in await Armies(db, player.id).all()}
    assert saved == {10: BARBARIANS, 15: "u8x110"}


async def test_one_author_cannot_fill_the_library_but_can_update_a_copy(
    player, other_player, server, db
):
    for number in range(MAX_BY_AUTHOR):
        army = SavedArmy(0, f"army {number}", 1, "u1x0")
        await Library(db, server.guild.id).share(army, player.id, "ada")
    for who, name, refused in (
        (player, "more", True),
        (player, "army 3", False),
        (other_player, "more", False),
    ):
        await who.types("armies save", name=name, link=BARBARIANS)
        assert (await who.types("armies share", name=name)).refused == refused


async def test_one_name_for_each_town_hall(player):
    await player.types("armies save", name="War", link=ELECTRO, town_hall=12)
    await player.types("armies save", name="war", link=BARBARIANS, town_hall=13)
    assert "TH13 or TH12" in (await player.types("armies show", name="war")).text
    await player.types("troops set", town_hall=12)
    assert (await player.types("armies show", name="WAR")).link() == ELECTRO
    assert (await player.types("armies delete", name="war")).refused
    await player.types("armies delete", name="war", town_hall=12)
    listed = (await player.types("armies list")).text
    assert "TH13" in listed and "TH12" not in listed


async def test_saving_over_an_army_hands_back_the_old_link(player):
    await player.types("armies save", name="war", link=ELECTRO, town_hall=12)
    replaced = await player.types("armies save", name="war", link=BARBARIANS, town_hall=12)
    assert replaced.link("The army that it replaced") == ELECTRO


async def test_save_buttons_outlive_a_restart_and_save_for_whoever_presses(
    player, other_player, env, new_bot, db
):
    for command in ("army", "farm"):
        answer = await player.types(command, town_hall=13)
        await env.restart_bot(new_bot())
        assert (await other_player.presses(answer, "Save", typing=command)).private
        assert (await Armies(db, other_player.id).find(command, 13)).army.link == answer.link()
    assert await Armies(db, player.id).all() == []


async def test_members_browse_the_library_and_fit_an_army_to_their_own_village(
    player, other_player
):
    await player.types("armies save", name="Zap", link=ELECTRO)
    await player.types("armies save", name="Rush", link=BARBARIANS)
    for name in ("zap", "rush"):
        assert not (await player.types("armies share", name=name)).private
    await other_player.types("troops set", town_hall=8)
    library = await other_player.picks(await other_player.types("armies browse"), "TH11")
    assert "Zap, by ada" in library.text and "Rush" not in library.text
    opened = await other_player.picks(library, "Zap, TH11")
    assert "200 space" in (await other_player.presses(opened, "Fit to my village")).text


async def test_only_the_author_or_a_manager_removes_a_shared_army(player, other_player, server):
    await player.types("armies save", name="Zap", link=ELECTRO)
    for remover in (player, server.join("leader", manager=True)):
        post = await player.types("armies share", name="Zap")
        assert (await other_player.presses(post, "Remove")).refused
        assert (await other_player.types("armies unshare", name="Zap")).refused
        assert "Zap" in (await player.types("armies browse")).text
        assert "Removed" in (await remover.types("armies unshare", name="zap")).text
        assert "no longer" in (await player.presses(post, "Remove")).text


async def test_a_library_belongs_to_one_server(player, env):
    await player.types("armies save", name="Zap", link=ELECTRO)
    await player.types("armies share", name="Zap")
    elsewhere = Server(env, "Other clan").join(player, manager=True)
    assert "Zap" not in (await elsewhere.types("armies browse")).text
    in_dm = Player(env, player.actor.user)
    assert "needs a Discord server" in (await in_dm.types("armies share", name="Zap")).text


async def test_both_limits_and_the_pages_of_a_full_library(player, server, db):
    library = Library(db, server.guild.id)
    for number in range(MAX_ARMIES):
        await Armies(db, player.id).save(f"army {number}", 9, read_link(BARBARIANS))
    for number in range(MAX_SHARED):
        await library.share(SavedArmy(0, f"shared {number:03}", 9, BARBARIANS), number, "someone")
    assert (await player.types("armies save", name="more", link=ELECTRO)).refused
    assert (await player.types("armies share", name="army 1")).refused
    assert len(await library.all()) == MAX_SHARED
    assert "army 199" in (await player.types("armies list")).text
    second = await player.presses(await player.types("armies browse"), "Next page")
    assert "shared 025" in second.text and "Page 2 of 20" in second.text


def test_the_terminal_checks_and_fits_but_has_no_server(warcamp):
    checked = warcamp("armies", "check", "--link", ELECTRO, "--json").json
    assert checked["troops"] == {"Electro Dragon": 8, "Balloon": 4}
    warcamp("troops", "set", "--town-hall", 11)
    fit = ("armies", "fit", "--link", ELECTRO, "--json")
    assert "army=h2m1e4_24-" in warcamp(*fit).json["link"]
    assert warcamp(*fit, "--no-heroes").json["link"] == ELECTRO.replace("h2m1e4_24", "")
    shared = warcamp("armies", "share", "--name", "war")
    assert shared.status == 2 and "needs a Discord server" in shared.err
