"""The advice is legal, and moves the way a coach's would."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.royale.advice.card_values import stopping
from solver.royale.advice.policy import KEPT_FOR_DEFENCE, advise
from solver.royale.advice.situation import Board, Opponent, Situation
from solver.royale.belief.hand import believe_held
from solver.royale.belief.timeline import History
from solver.royale.data.cards import all_cards, find_card
from solver.royale.data.interval import Interval
from solver.royale.reading.card_lists import parse_cards
from solver.royale.testbeds.decisions import Action
from solver.royale.testbeds.lanes import Lane
from solver.royale.testbeds.risk import Criterion


def advice(mine, theirs, held="", hand="hog, musketeer, skeletons, log", **rest):
    them = Opponent(Interval(*theirs), believe_held(parse_cards(held) if held else (), History()))
    return advise(Situation(mine, parse_cards(hand), them, **rest))


def threshold(**situation):
    return advice(8, (4, 5), **situation).threshold or math.inf


def test_punish_an_empty_bar_and_respect_a_full_one():
    assert advice(5, (0, 1)).action is Action.PUSH
    assert advice(5, (9, 10)).action is Action.HOLD


def test_wait_for_their_counter_to_leave_their_hand():
    blocked = advice(8, (5, 6), "cannon, log, fireball, ice spirit")
    assert (blocked.action, blocked.counter.key) == (Action.HOLD, "cannon")
    assert advice(8, (5, 6), "hog, log, fireball, ice spirit").action is Action.PUSH


def test_ahead_and_late_raises_the_threshold_and_behind_lowers_it():
    assert threshold(lead=-1, time=140) < threshold(time=140) < threshold(lead=1, time=140)
    assert threshold(lead=1, time=10) < threshold(lead=1, time=100)


def test_the_dial_and_the_cautious_measures_raise_the_threshold():
    assert threshold(caution=-0.5) < threshold(caution=0) < threshold(caution=0.3)
    assert threshold(caution=0) < threshold(criterion=Criterion.CVAR)
    assert threshold(caution=0) < threshold(criterion=Criterion.WORST_CASE)


def test_probe_an_unknown_deck_with_the_card_that_reveals_most():
    found = advice(7, (10, 10))
    assert (found.action, found.probe.key) == (Action.PROBE, "skeletons")
    assert found.scouting.greedy.first.name == "Skeletons"


def test_a_full_bar_is_not_left_to_leak():
    found = advice(10, (5, 5), hand="cannon, fireball, zap, mirror")
    assert (found.action, found.probe.key, found.threshold) == (Action.PROBE, "zap", None)


def test_defend_their_lane_and_attack_the_other():
    plan = advice(9, (2, 3), board=Board(their_attack=Lane.LEFT)).push.plan
    lanes = {card.key: lane for card, lane in plan.cards}
    assert (lanes["hog-rider"], lanes["musketeer"]) == (Lane.RIGHT, Lane.LEFT)


def test_go_for_the_weaker_tower():
    assert advice(5, (0, 1), board=Board(weak_tower=Lane.RIGHT)).push.plan.cards[0][1] is Lane.RIGHT


def test_the_empress_can_be_played_for_three():
    assert advice(4, (0, 0), hand="empress").push.plan.split.cost == 3


@pytest.mark.parametrize(
    ("good", "poor", "attacker"),
    [("cannon", "log", "hog"), ("musketeer", "pekka", "minions"), ("log", "giant", "skarmy")],
)
def test_known_counters_rank_above_poor_answers(good, poor, attacker):
    good, poor, attacker = map(find_card, (good, poor, attacker))
    assert stopping(good, attacker) > 0.5 > stopping(poor, attacker)


@given(
    st.lists(st.sampled_from(list(all_cards())), min_size=1, max_size=4, unique=True),
    st.floats(0, 10),
    st.tuples(st.integers(0, 10), st.integers(0, 10)).map(sorted),
    st.integers(-2, 2),
    st.integers(0, 180),
    st.sampled_from(Criterion),
)
def test_advice_is_affordable_and_agrees_with_its_threshold(
    keys, mine, theirs, lead, time, criterion
):
    found = advice(mine, theirs, hand=",".join(keys), lead=lead, time=time, criterion=criterion)
    assert (found.action is Action.PUSH) == (
        found.threshold is not None and mine >= found.threshold
    )
    if found.action is Action.PUSH:
        assert found.push.plan.split.cost <= mine
    if found.action is Action.PROBE:
        assert mine - found.probe.cost >= KEPT_FOR_DEFENCE
    assert found.scouting.greedy.value <= found.scouting.optimal.value + 1e-9
