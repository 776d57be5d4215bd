"""/elixir track: a match followed live."""

import asyncio
from dataclasses import replace

import pytest

from cogs.elixir.tracker import track
from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.jobs.workers import ThreadWorkers
from cogs.runtime.settings import Settings
from db.royale import Matches
from solver.royale.belief.presses import Press
from solver.royale.reading.card_lists import EXAMPLE_DECK as DECK


async def saved_plays(db, player):
    return [play.name for play in (await Matches(db, player.id).followed()).history.plays]


@pytest.fixture
async def tracker(player):
    return await player.presses(await player.types("elixir track", slack=0), "Start the clock")


async def test_plays_come_from_menus_buttons_and_forms_at_the_running_clock(
    player, tracker, env, db
):
    await env.advance_time(30)
    tracker = await player.picks(tracker, "Hog Rider")
    assert "They have 6 elixir at 2:30" in tracker.text
    assert "Clone" not in tracker.choices
    tracker = await player.picks(
        tracker, next(c for c in tracker.choices if c.startswith("Archer Queen to"))
    )
    await env.advance_time(30)
    tracker = await player.picks(tracker, "Clone")
    tracker = await player.presses(tracker, "Ability", typing="2")
    tracker = await player.presses(tracker, "Type a play", typing="log")
    await env.advance_time(30)
    for card in ("skeletons", "cannon"):
        tracker = await player.presses(tracker, "Type a play", typing=card)
    tracker = await player.presses(tracker, "Hog Rider")
    assert "They have 2 elixir at 1:30" in tracker.text
    assert (await saved_plays(db, player))[:3] == ["Hog Rider", "Clone", "ability 2"]
    assert "elixir.png" in await (await player.presses(tracker, "Review")).files()


async def test_an_impossible_press_changes_nothing_until_a_miss_explains_it(
    player, tracker, env, db
):
    tracker = await player.picks(tracker, "Skeletons")
    assert "four other plays" in (await player.presses(tracker, "Skeletons")).text
    assert await saved_plays(db, player) == ["Skeletons"]
    for _ in range(4):
        tracker = await player.presses(tracker, "Missed one")
    await player.presses(tracker, "Skeletons")
    assert await saved_plays(db, player) == ["Skeletons"] * 2


async def test_undo_and_the_score_work_after_a_restart(player, tracker, env, new_bot, db):
    tracker = await player.picks(await player.picks(tracker, "Hog Rider"), "Skeletons")
    await env.restart_bot(new_bot())
    tracker = await player.presses(await player.presses(tracker, "Undo"), "Score", typing="1:0")
    assert "Score 1–0" in tracker.text
    assert await saved_plays(db, player) == ["Hog Rider"]


async def test_nothing_carries_into_the_next_match(player, db):
    old = await player.types(
        "elixir track", clock="2:00", play="hog", deck=DECK, score="1-0", mode="double", missed=2
    )
    await player.types("elixir track", action="start")
    fresh = await Matches(db, player.id).followed()
    assert fresh == type(fresh)(fresh.id, started=fresh.started)
    assert "no longer tracked" in (await player.presses(old, "Cannon")).text


async def test_a_finished_match_takes_no_plays_and_does_not_inform_advice(player, tracker, env):
    advise = {"elixir": 4, "hand": "hog"}
    tracker = await player.presses(tracker, "Type a play", typing="rocket")
    informed = await player.types("elixir advise", **advise)
    assert "Push" in informed.text and "tracked match" in informed.text
    await env.advance_time(301)
    assert "is over" in (await player.picks(tracker, "Skeletons")).text
    assert "from your tracked match" not in (await player.types("elixir advise", **advise)).text
    assert "Ready to track" in (await player.types("elixir track")).text


async def test_on_joining_late_their_elixir_and_cycle_are_unknown(player):
    joined = await player.presses(await player.types("elixir track"), "Join late", typing="1:30")
    assert "They have 0 to 10 elixir at 1:30" in joined.text
    pumped = await player.presses(joined, "Type a play", typing="pump")
    assert "Last: 1:30 Elixir Collector" in pumped.text


async def test_undo_after_a_miss_takes_back_the_miss(player, tracker, db):
    missed = await player.presses(await player.picks(tracker, "Hog Rider"), "Missed one")
    assert "no missed plays" in (await player.presses(missed, "Undo")).text
    assert await saved_plays(db, player) == ["Hog Rider"]


@pytest.mark.parametrize(("button", "typing"), [("Start the clock", None), ("Join late", "1:00")])
async def test_an_old_start_button_leaves_the_running_match_alone(player, db, button, typing):
    old = await player.types("elixir track")
    await player.types("elixir track", action="start", play="hog")
    running = await Matches(db, player.id).followed()
    assert "already started" in (await player.presses(old, button, typing=typing)).text
    assert await Matches(db, player.id).followed() == running


async def test_a_decided_match_ends_at_zero_and_is_kept_to_review(player, env):
    tracker = await player.types("elixir track", action="start", play="hog", score="1-0")
    await env.advance_time(200)
    ended = await player.presses(tracker, "Refresh")
    assert "at 0:00" in ended.text and "The match is over, at 1–0" in ended.text
    ready = await player.types("elixir track")
    for review in (
        await player.picks(ready, "1. 1–0 against Hog Rider, 1 play"),
        await player.presses(ended, "Review"),
        await player.types("elixir track", action="review"),
    ):
        assert "Hog Rider: 4 plays" in review.text


async def test_a_new_match_is_undone_by_the_tracker_or_by_the_command(player, tracker, db):
    ready = await player.presses(await player.picks(tracker, "Hog Rider"), "New match")
    assert "Last: 3:00 Hog Rider" in (await player.presses(ready, "Undo")).text
    await player.types("elixir track", action="start")
    assert await saved_plays(db, player) == []
    await player.types("undo")
    assert await saved_plays(db, player) == ["Hog Rider"]


async def test_a_deleted_match_comes_back(player, tracker, db):
    await player.picks(tracker, "Hog Rider")
    forgotten = await player.types("elixir track", action="end")
    assert await Matches(db, player.id).latest() == []
    await player.presses(forgotten, "Undo")
    assert await saved_plays(db, player) == ["Hog Rider"]


def test_an_earlier_match_is_reviewed_or_deleted_by_its_number(warcamp):
    def first_card(number):
        return warcamp("elixir", "track", "--match", number, "--json").json["plays"][0]["card"]

    for card in ("hog", "log", "zap"):
        warcamp("elixir", "track", "--action", "start", "--play", card)
    assert first_card(2) == "the-log"
    warcamp("elixir", "track", "--match", 2, "--action", "end")
    assert first_card(2) == "hog-rider"
    assert "I have 2 matches" in warcamp("elixir", "track", "--match", 3).err


async def test_a_spectator_can_join_in_overtime(player):
    waiting = await player.types("elixir track")
    assert "at OT 1:30" in (await player.presses(waiting, "Join late", typing="ot 1:30")).text


@pytest.mark.parametrize("known", [7, 8])
async def test_the_controls_fit_when_there_are_most(player, known):
    deck = ",".join(DECK.split(",")[:known])
    tracker = await player.types("elixir track", action="start", deck=deck)
    assert len(tracker.buttons) == known + 8
    assert bool(tracker.choices) == (known < 8)


async def test_card_names_are_offered_as_they_are_typed(player):
    assert await player.is_offered("elixir track", "play", "pekka") == [
        "Mini P.E.K.K.A",
        "P.E.K.K.A",
    ]


async def test_presses_at_once_are_all_kept(db):
    call = Call(App(Settings(), db, {}, ThreadWorkers(), ThreadWorkers()), 1, "ada")
    await track(call, Press(clock="2:00"))

    async def press(card):
        async with (own := replace(call)).in_turn():
            await track(own, Press(play=card))

    cards = ["Hog Rider", "The Log", "Skeletons"]
    await asyncio.gather(*map(press, cards))
    assert [play.name for play in (await Matches(db, 1).followed()).history.plays] == cards


def test_the_terminal_tracks_across_runs_with_typed_times(warcamp):
    warcamp("elixir", "track", "--play", "2:51 hog")
    data = warcamp("elixir", "track", "--play", "2:44 log", "--json").json
    assert [row["card"] for row in data["plays"]] == ["hog-rider", "the-log"]
    assert warcamp("elixir", "track", "--action", "end").status == 0
    assert "not tracking" in warcamp("elixir", "track", "--action", "undo").err
