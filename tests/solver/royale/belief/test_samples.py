"""Real and simulated matches, typed in as a user would with times rounded to the second."""

import json
from collections import defaultdict
from statistics import fmean, median

import pytest

from solver.royale.belief.hand import believe_hand
from solver.royale.belief.review import review
from solver.royale.belief.timeline import History, Timeline
from solver.royale.data.cards import all_cards, cards_called
from solver.royale.data.clock import Economy, Rates, show_clock
from solver.royale.reading.play_lists import parse_plays

PAID_AFTER_TICKS = 20


@pytest.fixture
def sample(shared):
    return lambda name: json.loads((shared / "royale" / name).read_text(encoding="utf-8"))


def typed(rows):
    return parse_plays(", ".join(f"{show_clock(round(tick / 20))} {words}" for tick, words in rows))


def replay(paid):
    """The elixir after each payment, tick by tick, in ten-thousandths."""
    elixir, now = 60_000, 0
    for tick, cost in paid:
        while now < tick:
            now += 1
            elixir = min(100_000, elixir + (178 if now <= 2400 else 357 if now <= 4800 else 537))
        elixir -= cost * 10_000
        yield elixir / 10_000


def test_real_matches(sample):
    cards = {card["key"]: card for card in sample("cards.json")["cards"]}
    widths = []
    for side in (side for match in sample("real-matches.json") for side in match["sides"]):
        ticks = [tick + PAID_AFTER_TICKS for tick, _ in side["plays"]]
        keys = [key for _, key in side["plays"]]
        champions = (cards[key]["ability_cost"] for key in keys if key != "ability")
        ability = side.get("ability_cost") or next(filter(None, champions), None)
        costs = [ability if key == "ability" else cards[key]["cost"] for key in keys]
        words = [f"ability {ability}" if key == "ability" else key for key in keys]
        plays = typed(zip(ticks, words, strict=True))

        found = review(History(plays, slack=0.5))
        for bar, truth in zip(
            found.after_plays, replay(zip(ticks, costs, strict=True)), strict=True
        ):
            assert bar.low - 1e-9 <= truth <= bar.high + 1e-9
            widths.append(bar.width)
        assert found.leaked.low <= (side["reported_leak"] or found.leaked.low)

        for count in range(8, len(plays) + 1, 4):
            shown = [key for key in keys[:count] if key != "ability"]
            if len(set(shown)) == 8:
                hand = {card.key: p for card, p in believe_hand(plays[:count]).chances.items()}
                assert hand == {key: key not in shown[-4:] for key in shown}
    print(f"{len(widths)} plays, median width {median(widths):.3f}")
    assert median(widths) <= 1.15


@pytest.fixture
def simulated_sides(sample):
    """For each side, its plays with the other side's Golems, and the engine's row for each."""
    sides = []
    for match in sample("simulated-matches.json")["matches"]:
        for side in (0, 1):
            rows = [row for row in match["plays"] if row[1] == side or row[2] == "elixir-golem"]
            plays = typed((row[0], row[2] if row[1] == side else "my egolem") for row in rows)
            sides.append((plays, [row if row[1] == side else None for row in rows]))
    return sides


def test_simulated_elixir_is_inside_the_interval(simulated_sides):
    checked = 0
    for plays, rows in simulated_sides:
        timeline = Timeline(History(plays, slack=0.5, economy=Economy(rates=Rates.NOMINAL)))
        for bar, row in zip(timeline.after_plays, rows, strict=True):
            if row:
                truth = row[4] / 1000 - row[3]  # The engine rounds down to a thousandth.
                assert bar.elixir.low - 0.001 <= truth <= bar.elixir.high + 1e-9
                checked += 1
    print(f"{checked} plays")
    assert checked > 3000


def test_simulated_hands_are_calibrated(simulated_sides):
    bands = defaultdict(list)
    for plays, rows in simulated_sides:
        for count, row in enumerate(rows[:12]):
            for card, chance in believe_hand(plays[:count]).chances.items() if row else ():
                if chance in (0, 1):
                    assert chance == (card.key in row[5])
                else:
                    bands[int(chance * 5)].append((chance, card.key in row[5]))
    for _, forecasts in sorted(bands.items()):
        said, happened = map(fmean, zip(*forecasts, strict=True))
        print(f"{len(forecasts)} forecasts: said {said:.3f}, happened {happened:.3f}")
        assert happened == pytest.approx(said, abs=0.08)


def test_the_card_table_agrees_with_the_reference(sample):
    ours = {card.key: (card.id, card.name, card.cost) for card in all_cards().values()}
    reference = sample("cards.json")["cards"]
    assert ours == {card["key"]: (card["id"], card["name"], card["cost"]) for card in reference}
    nicknames = sample("nicknames.json")
    meanings = {name: [key] for name, key in nicknames["aliases"].items()} | nicknames["ambiguous"]
    for name, keys in meanings.items():
        assert {card.key for card in cards_called(name)} == set(keys)
