import pytest

from tests.support.buildings import export_with, thing
from tests.support.villages import as_file


@pytest.fixture
def loot(warcamp):
    warcamp("troops", "set", "--town-hall", 9, "--levels", "dragon 3, giant gauntlet 1")
    return lambda *arguments: warcamp("loot", *arguments, "--json").json


def test_a_goal_is_estimated_from_history_and_collectors(loot):
    loot("add", "--elixir", "200k")
    loot("add", "--elixir", "400k")
    goal = loot("goal", "--upgrade", "dragons")
    lacking = thing("dragon").at(4).cost - 600_000
    assert (goal["goal"], goal["lacking"]["elixir"]) == ("Dragon 4", lacking)
    assert goal["raids"] == -(-lacking // 300_000)
    assert goal["days"] == pytest.approx(lacking / (600_000 + 7 * 24 * 4_200))
    assert loot("add", "--elixir", "100k")["lacking"]["elixir"] == lacking - 100_000
    loot("goal", "--clear")
    assert "goal" not in loot("balance")


@pytest.mark.parametrize(
    ("goal", "spending", "is_bought"),
    [
        ("--upgrade dragon", "--upgrade dragon", True),
        ("--upgrade dragon", f"--elixir {thing('dragon').at(4).cost}", True),
        ("--gold 2m", "--gold 2.1m", True),
        ("--gold 2m", "--gold 1m", False),
        ("--upgrade dragon", "--elixir 7m", False),
        ("--upgrade dragon", "--upgrade dragon2", False),
    ],
)
def test_buying_the_goal_ends_it_until_that_is_taken_back(loot, goal, spending, is_bought):
    loot("balance", "--gold", "8m", "--elixir", "8m")
    price = loot("goal", *goal.split())["price"]
    spent = loot("spend", *spending.split())
    assert (spent["goal_bought"], "price" in spent) == (is_bought, not is_bought)
    assert loot("undo")["price"] == price


def test_a_goal_includes_what_comes_first_until_that_is_paid(loot):
    goal = loot("goal", "--upgrade", "dragon 5")
    steps = {each["name"]: each for each in goal["before"]}
    assert {"Town Hall 10", "Laboratory 8", "Dragon 4"} <= steps.keys()
    total = thing("dragon").at(5).cost + sum(each.get("elixir", 0) for each in steps.values())
    assert (goal["price"]["elixir"], goal["price"]["gold"]) == (
        total,
        steps["Town Hall 10"]["gold"],
    )
    loot("balance", "--elixir", "8m")
    after = loot("spend", "--upgrade", "dragon")
    assert after["price"]["elixir"] == total - thing("dragon").at(4).cost


def test_an_item_is_saved_up_for_in_ore(loot):
    loot("balance", "--shiny", 100)
    goal = loot("goal", "--upgrade", "giant gauntlet 3")
    assert goal["ore_lacking"] == {"shiny": 120 + 240 - 100, "glowy": 20, "starry": 0}
    assert goal["raids"] is None and 0 < goal["days"] < 2
    assert loot("goal", "--glowy", 600)["ore_price"]["glowy"] == 600


def test_a_goal_leads_with_its_whole_price_and_owns_a_level_that_is_reached(loot, warcamp):
    out = warcamp("loot", "goal", "--upgrade", "giant gauntlet 9").out
    assert out.startswith("Goal: Giant Gauntlet 9, 6,560 shiny, 320 glowy and 10 starry ore in all")
    assert "Giant Gauntlet 2 to 8" in out and "already" not in out
    assert "already has Dragon 3" in warcamp("loot", "goal", "--upgrade", "dragon 2").out


async def test_a_replaced_or_dropped_goal_can_be_brought_back(player):
    await player.types("troops import", file=as_file(export_with(9)))
    assert "Undo" not in (await player.types("loot goal", upgrade="town hall")).buttons
    await player.presses(await player.types("loot goal", gold="1m"), "Undo")
    assert "Goal: Town Hall 10" in (await player.types("loot goal")).text
    await player.types("loot goal", clear=True)
    await player.types("undo")
    assert "Goal: Town Hall 10" in (await player.types("loot goal")).text
