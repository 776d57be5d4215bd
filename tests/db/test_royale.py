import asyncio

from db.royale import Decks, Matches
from db.royale_drills import Drills, OpenQuestion, Streak
from solver.royale.belief.drill import Difficulty, Topic
from solver.royale.belief.match import Match
from solver.royale.belief.timeline import History
from solver.royale.data.clock import Economy, Mode
from solver.royale.data.crowns import Crowns
from solver.royale.reading.card_lists import parse_cards
from solver.royale.reading.play_lists import parse_plays


async def test_a_match_comes_back_whole_and_only_to_its_owner(db):
    plays = parse_plays("2:51.5 hog, 2:44 O'Neil 3, 2:40 ? 2, 2:30 gain 0.5, ot 1:00 my egolem")
    history = History(plays, parse_cards("log"), 1.5, 2, Economy(Mode.DOUBLE))
    match = Match(7, history, 1234.5, Crowns(2, 1))
    await Matches(db, 1).save(match)

    loaded = await Matches(db, 1).get()
    assert loaded == match
    assert (loaded.history.plays[1].card.name, loaded.history.plays[1].card.cost) == ("O'Neil", 3)
    assert await Matches(db, 2).get() is None


async def test_deleting_a_deck_leaves_other_users_theirs(db):
    deck = parse_cards("hog, log")
    for user in (1, 2):
        await Decks(db, user).save(deck)
    await Decks(db, 1).delete()
    assert (await Decks(db, 1).get(), await Decks(db, 2).get()) == ((), deck)


async def test_two_answers_at_once_count_once(db):
    drills = Drills(db, 1)
    await drills.ask(OpenQuestion(Difficulty.EASY, Topic.HAND, 5))
    results = await asyncio.gather(*(drills.settle(5, correct=True) for _ in range(2)))
    assert results == [Streak(1, 1), None]


async def test_each_difficulty_keeps_its_own_streak_and_one_question_is_open(db):
    drills = Drills(db, 1)
    await drills.ask(OpenQuestion(Difficulty.EASY, Topic.HAND, 1))
    await drills.settle(1, correct=True)
    assert await drills.ask(OpenQuestion(Difficulty.EASY, Topic.HAND, 2)) == Streak(1, 1)
    assert await drills.ask(OpenQuestion(Difficulty.HARD, Topic.HAND, 3)) == Streak(0, 0)
    assert await drills.settle(2, correct=True) is None
    assert (await drills.open_question()).seed == 3
