import random

import pytest

from solver.common.integer_program import IntegerProgram, OutOfTime


@pytest.mark.parametrize("small", [True, False])
def test_a_knapsack_is_solved_exactly_and_again_under_another_objective(small):
    program = IntegerProgram(small=small)
    taken = [program.binary() for _ in range(3)]
    program.require(6 * taken[0] + 5 * taken[1] + 5 * taken[2] <= 10)
    best = program.maximise(9 * taken[0] + 6 * taken[1] + 6 * taken[2] + 100)
    program.require(program.sum(taken) >= 1)
    least = program.minimise(program.sum(taken) - taken[0] / 2)
    assert (best.value, best.bound, best.proved) == (112, pytest.approx(112), True)
    assert [best.whole(each) for each in taken] == [0, 1, 1]
    assert (least.value, least.whole(taken[0])) == (0.5, 1)


def test_a_linear_program_keeps_its_fractions_and_an_unused_variable_has_a_value():
    program = IntegerProgram()
    share, unused = program.variable(least=None), program.variable(9, least=2, whole=True)
    program.require(4 * share >= -3)
    answer = program.minimise(share)
    assert (answer[share], answer.bound, answer[unused]) == (-0.75, -0.75, 2)


def test_constraints_that_cannot_hold_give_no_answer_even_over_an_empty_sum():
    program = IntegerProgram()
    assert program.maximise(0).value == 0
    program.require(program.sum([]) >= 1)
    assert program.maximise(0) is None


def _market_split(seconds):
    """A kind of problem whose proof takes hours, though answers are easy to find."""
    chance, program = random.Random(1), IntegerProgram(seconds)
    picks, misses = [program.binary() for _ in range(50)], []
    for _ in range(6):
        weights = [chance.randrange(100) for _ in picks]
        total = program.sum(weight * pick for weight, pick in zip(weights, picks, strict=True))
        misses += [program.variable(), program.variable()]
        program.require(total + misses[-1] - misses[-2] == sum(weights) // 2)
    return program, program.sum(misses)


def test_at_the_time_limit_the_best_found_comes_with_a_bound():
    program, missed = _market_split(seconds=1)
    answer = program.maximise(7 - missed)
    assert not answer.proved and answer.value < answer.bound == pytest.approx(7)


def test_no_answer_in_time_is_not_taken_for_a_proof_that_there_is_none():
    program, missed = _market_split(seconds=0.05)
    program.require(missed == 0)
    with pytest.raises(OutOfTime):
        program.minimise(0)
