"""In the last seconds, what counts is what reaches the tower."""

from solver.royale.advice.policy import Action, advise
from solver.royale.advice.request import Request, brief
from solver.royale.reading.card_lists import parse_cards


def advised(elixir, hand, clock, score="0-1", **typed):
    return advise(brief(Request(elixir, hand, score, clock, **typed), None, (), 0).situation)


def test_a_rocket_is_waited_for_when_the_log_would_make_it_too_late():
    all_in = advised(5, "rocket, log", "0:08").all_in
    assert (all_in.now, all_in.later) == ((), parse_cards("rocket"))


def test_the_slow_card_goes_first_and_the_spell_follows():
    all_in = advised(4, "fireball, hog", "0:10").all_in
    assert (all_in.now, all_in.later) == (parse_cards("hog"), parse_cards("fireball"))


def test_nothing_is_named_when_nothing_can_arrive():
    advice = advised(10, "golem, cannon", "0:03")
    assert (advice.action, advice.cards, advice.all_in.later) == (Action.PUSH, (), ())


def test_a_level_match_has_overtime_to_come_but_nothing_after_that():
    assert advised(10, "golem, zap", "0:05", "0-0").cards == parse_cards("golem")
    assert advised(10, "golem, zap", "ot 0:05", "0-0").cards == parse_cards("zap")


def test_as_overtime_ends_an_attack_is_still_defended():
    assert advised(5, "cannon, zap", "ot 0:10", "0-0", their_push="hog").action is Action.DEFEND
