"""Greedy probing against the best."""

from pytest import approx

from solver.royale.testbeds import lab
from solver.royale.testbeds.parameters import DEFAULT_PROBES, parse_probes
from solver.royale.testbeds.probes import Probe, greedy, optimal


def test_reveal_table():
    result = lab.run_reveal(parse_probes(DEFAULT_PROBES, 0.9), 2)
    assert (result.greedy[2].value, result.optimal[2].value) == approx((4.68, 5.49))


def test_greedy_probing_fails_when_two_reveals_only_count_together():
    def coin(name):
        return Probe(name, ((0.5, frozenset([f"{name} yes"])), (0.5, frozenset([f"{name} no"]))))

    def decision_value(known):
        def chance(name):
            return 1 if f"{name} yes" in known else 0 if f"{name} no" in known else 0.5

        both_out = chance("first") * chance("second")
        return max(0, both_out - 4 * (1 - both_out)) + max(0, 0.1 * (2 * chance("bet") - 1))

    probes = [coin("first"), coin("second"), coin("bet")]
    assert greedy(probes, decision_value, 2).value == approx(0.05)
    assert optimal(probes, decision_value, 2).value == approx(0.275)


def test_greedy_probing_goes_by_gain_for_each_second():
    slow = Probe("slow", ((1, frozenset("abc")),), seconds=4)
    quick = Probe("quick", ((1, frozenset("d")),), seconds=1)
    assert greedy([slow, quick], len, 4).first == quick
    assert optimal([slow, quick], len, 4).first == slow
