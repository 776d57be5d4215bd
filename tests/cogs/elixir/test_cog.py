"""/elixir review, drill, deck and lab, and every refusal."""

import pytest
from pytest import approx

from db.royale import Decks
from db.royale_drills import Drills
from solver.common.pictures import SKY
from solver.royale.belief.drill import ask
from solver.royale.reading.card_lists import EXAMPLE_DECK as DECK
from tests.support.pictures import area

PLAYS = "2:51 hog, 2:44 the log, 1:02 ability 2, ot 1:30 mini pekka"


async def test_a_review_gives_elixir_hand_archetype_leak_and_a_chart(player, other_player):
    answer = await player.types("elixir review", plays=PLAYS, at="1:28")
    assert not answer.private
    for words in ("elixir at OT 1:28", "Hog Rider: 2 plays", "model-labelled", "Leaked"):
        assert words in answer.text
    assert area((await answer.files())["elixir.png"], SKY) > 2000
    table = await other_player.presses(answer, "Elixir after each play")
    assert table.private and "2:51 Hog Rider: 4.8 to 5.6" in table.text


async def test_a_spreadsheet_of_plays_is_reviewed(player):
    sheet = "Time;Card;Note\r\n2:40;Golem;oops\r\n2:39;Log;\r\n".encode("utf-16")
    answer = await player.types("elixir review", file=("m.csv", sheet), at="2:20", chart=False)
    assert "Open to a push (surely under 3 elixir)\n2:40 to 2:3" in answer.text


async def test_the_longest_review_fits_a_message(player):
    plays = ("plays.txt", b"2:00 gain 1\n" * 500)
    answer = await player.types("elixir review", file=plays, details=True, chart=False)
    assert (await answer.files())["answer.txt"].count(b"2:00 gain 1") == 500


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("review", {}, "either plays or a file"),
        ("review", {"plays": "2:51 mm"}, "Mega Minion or Mighty Miner?"),
        ("review", {"plays": "2:59 hog, 2:58 golem"}, "Play 2, “2:58 Golem”"),
        ("review", {"plays": "2:50 zap", "deck": DECK}, "ninth card"),
        ("review", {"file": ("shot.png", b"\x89PNG\0\0\0\r" + bytes(range(256)))}, "not text"),
        ("advise", {"elixir": 5, "hand": "hog", "their_elixir": "11"}, "0 to 10"),
        ("advise", {"elixir": 5, "hand": "hog", "clock": "ot 1:00", "score": "1-0"}, "is over"),
        ("advise", {"elixir": 5, "hand": DECK}, "room for 4"),
        ("drill", {"answer": "3"}, "no longer open"),
        ("deck", {}, "no saved deck"),
        ("lab", {"cards": "4 9"}, "like 4 9 6"),
    ],
)
async def test_bad_input_is_refused_privately(player, command, options, cause):
    answer = await player.types(f"elixir {command}", **options)
    assert answer.refused and cause in answer.text


def test_review_json_has_a_row_for_each_play_and_the_hand(warcamp):
    plays = "2:51 hog, 2:44 log, 2:40 ability 2, 2:35 cannon, 2:30 skeletons"
    options = ("--deck", DECK, "--slack", 0, "--no-chart", "--json")
    data = warcamp("elixir", "review", "--plays", plays, *options).json
    truth = [
        6 + 0.356 * time - spent for time, spent in [(9, 4), (16, 6), (20, 8), (25, 11), (30, 12)]
    ]
    assert [row["elixir_low"] for row in data["plays"]] == approx(truth)
    assert [row["elixir_high"] for row in data["plays"]] == approx(truth)
    assert (data["hand"]["the-log"], data["hand"]["fireball"], len(data["hand"])) == (0, 1, 8)


def test_a_review_can_begin_late(warcamp):
    options = ("--joined", "ot 1:30", "--plays", "1:29 pump", "--json")
    data = warcamp("elixir", "review", *options).json
    assert (data["clock"], data["elixir_low"], data["elixir_high"]) == ("OT 1:29", 0, 4)


def test_a_cost_before_the_card_is_charged(warcamp, tmp_path):
    (sheet := tmp_path / "plays.csv").write_text(
        "time,cost,card\n2:45,5,archer queen\n2:35,3,ability"
    )
    assert "They have 4.8 to 6.3" in warcamp("elixir", "review", "--file", sheet, "--no-chart").out


async def right_and_wrong(db, player):
    posed = await Drills(db, player.id).open_question()
    question = ask(posed.difficulty, posed.topic, posed.seed)
    return question.answer, next(each for each in question.choices if each != question.answer)


async def test_a_streak_grows_survives_a_restart_and_ends_at_a_wrong_answer(
    player, db, env, new_bot
):
    question = await player.types("elixir drill", difficulty="medium", topic="hand")
    marked = await player.presses(question, (await right_and_wrong(db, player))[0])
    assert "Right" in marked.text and "the last four are waiting" in marked.text
    assert "Streak on medium: 1 (best 1)" in marked.text

    question = await player.presses(marked, "Next question")
    assert "in their hand" in question.text
    await env.restart_bot(new_bot())
    marked = await player.presses(question, (await right_and_wrong(db, player))[1])
    assert "Streak on medium: 0 (best 1)" in marked.text


async def test_an_old_question_cannot_be_answered_for_the_streak(player, db):
    old = await player.types("elixir drill")
    right, _ = await right_and_wrong(db, player)
    assert "Right" in (await player.types("elixir drill", answer=right.lower())).text
    await player.types("elixir drill")
    assert (await player.presses(old, right)).refused


async def test_a_deck_is_saved_kept_through_a_mistake_and_forgotten(player, db):
    saved = await player.types("elixir deck", cards=DECK)
    assert "2.6 average elixir" in saved.text and "cycle: 6 elixir" in saved.text
    assert (await player.types("elixir deck", cards="hog, log")).refused
    assert (await player.types("elixir deck")).link("Copy deck") == saved.link("Copy deck")
    await player.types("elixir deck", forget=True)
    assert await Decks(db, player.id).get() == ()


@pytest.mark.parametrize("change", [{"forget": True}, {"cards": DECK.replace("hog", "giant")}])
async def test_a_replaced_or_deleted_deck_comes_back(player, change):
    assert "Undo" not in (await player.types("elixir deck", cards=DECK)).buttons
    await player.presses(await player.types("elixir deck", **change), "Undo")
    assert "Hog Rider, Musketeer" in (await player.types("elixir deck")).text


async def test_the_lab_runs_all_three_testbeds_with_my_numbers(player):
    answer = await player.types("elixir lab", beta=3, aversion=0.75, budget=8, chance=1)
    for words in ("pays only from 4 to 6 elixir", "card 1 left and card 2 right, for 16", "sees 6"):
        assert words in answer.text
    assert answer.buttons == ["Lanes chart", "Reveal chart"]
    lanes = await player.presses(answer, "Lanes chart")
    assert "for 16" in lanes.text and "Bank or push" not in lanes.text
    charts = [(await each.files())["lab.png"] for each in (answer, lanes)]
    assert charts[0] != charts[1] and all(area(chart, SKY) > 10_000 for chart in charts)


async def test_the_lab_runs_the_crown_game(player):
    answer = await player.types("elixir lab", testbed="crowns", steps=1)
    assert "Level: push from 6; 52.5% to win" in answer.text
