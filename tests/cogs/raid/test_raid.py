async def test_a_base_is_judged_and_its_button_gives_the_army(player):
    raid = await player.types("raid", town_hall=10, enemy=9, gold="2m", dark="100k")
    assert raid.private and "Estimate: 224k gold and 3,760 dark elixir" in raid.text
    assert "you get 80%" in raid.text and "/farm target:dark" in raid.text
    assert "For dark elixir" in (await player.presses(raid, "Get the army")).text


def test_an_abandoned_base_is_split_into_storages_and_collectors(warcamp):
    options = ("--town-hall", 9, "--enemy", 9, "--gold", "1 000 000", "--abandoned", "--json")
    raid = warcamp("raid", *options).json
    assert (raid["storages"]["gold"], raid["collectors"]["gold"]) == (140_000, 700_000)
    assert (raid["gold"], raid["target"]) == (840_000, "collectors")


def test_my_own_loss_goes_by_what_i_type_then_my_balance_then_full_storages(warcamp):
    warcamp("troops", "set", "--town-hall", 9)
    full = warcamp("raid")
    assert "Estimate: 560k gold" in full.out and "Assuming full storages" in full.out
    warcamp("loot", "balance", "--gold", "1m")
    assert warcamp("raid", "--json").json["gold"] == 140_000
    assert warcamp("raid", "--gold", "2m", "--json").json["gold"] == 280_000


def test_missing_and_doubtful_input_is_pointed_out(warcamp):
    assert "your Town Hall" in warcamp("raid", "--enemy", 9).err
    assert "Elixir: " in warcamp("raid", "--town-hall", 9, "--elixir", "lots").err
    too_much = warcamp("raid", "--town-hall", 6, "--enemy", 6, "--dark", "5k")
    assert "room for no dark elixir" in too_much.out
