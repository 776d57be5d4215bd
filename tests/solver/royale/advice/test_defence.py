"""Their push is met with the cards that a player would choose."""

import pytest

from solver.royale.advice.policy import Action, advise
from solver.royale.advice.request import Request, brief
from solver.royale.data.cards import find_card
from solver.royale.reading.card_lists import parse_cards
from solver.royale.testbeds.lanes import Lane


def defending(elixir, hand, push, **typed):
    request = Request(elixir, hand, their_push=push, their_attack="left", **typed)
    advice = advise(brief(request, None, (), 0).situation)
    assert advice.action is Action.DEFEND
    return advice


@pytest.mark.parametrize(
    ("hand", "push", "cards"),
    [
        ("hog, musketeer, cannon, log", "hog", "cannon"),
        ("hog, musketeer, cannon, log", "balloon", "musketeer"),
        ("hog, knight, fireball, log", "skarmy", "log"),
        ("pekka, knight, valkyrie, musketeer", "skarmy", "valkyrie"),
        ("mini pekka, log, arrows, musketeer", "minion horde", "arrows"),
        ("hog, knight, fireball, log", "goblin barrel", "log"),
        ("rocket, musketeer, knight, hog", "minions", "musketeer"),
        ("skarmy, musketeer, knight, zap", "pekka", "skarmy"),
        ("inferno tower, hog, log, zap", "golem", "inferno tower"),
        ("valkyrie, skarmy, bats, arrows", "wizard", "valkyrie"),
        ("cannon, fireball, log, skeletons", "balloon", "fireball"),
        ("cannon, zap, log, hog", "hog, bats", "cannon, zap"),
    ],
)
def test_the_usual_answers(hand, push, cards):
    assert set(defending(8, hand, push).cards) == set(parse_cards(cards))


@pytest.mark.parametrize(
    ("hand", "push"),
    [
        ("rocket, fireball, log, hog", "golem"),
        ("hog, ice golem, log, fireball", "pekka"),
        ("knight, skeletons, log, rocket", "skeleton barrel"),
    ],
)
def test_spells_are_not_wasted_on_a_tank_or_a_cheap_card(hand, push):
    assert defending(8, hand, push).cards == ()


def test_a_moment_is_waited_for_the_right_card():
    defence = defending(2, "cannon, log, hog, fireball", "hog").defence
    assert (defence.now, defence.later) == ((), parse_cards("cannon"))


def test_with_nothing_that_hits_air_a_building_is_only_a_decoy():
    defence = defending(7, "hog, knight, cannon, log", "balloon").defence
    assert (defence.now, defence.decoy.key) == ((), "cannon")


def test_what_the_tower_stops_is_left_to_it_unless_a_lead_is_at_stake():
    assert defending(8, "rocket, musketeer", "skeletons").cards == ()
    assert defending(8, "rocket, musketeer", "skeletons", score="1-0", clock="0:20").cards


@pytest.mark.parametrize(("push", "lane"), [("hog", Lane.RIGHT), ("balloon", Lane.LEFT)])
def test_a_counter_push_goes_behind_a_troop_and_opposite_a_building(push, lane):
    advice = defending(8, "hog, musketeer, cannon, log", push)
    assert advice.priced.push.cards == ((find_card("hog"), lane),)


def test_a_card_newer_than_the_table_is_defended_against():
    assert find_card("knight") in defending(5, "knight, hog", "frost king 3").cards
