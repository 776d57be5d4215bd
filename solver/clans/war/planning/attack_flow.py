"""The linear program behind a war plan.

Each base moves from its stars towards three as attacks land on it. A variable is the expected
number of times that one player attacks one base while it has so many stars. A player's variables
add up to their attacks, and a base is attacked at some stars only as often as it arrives there.
So an attack that is kept back earns what the failures of the others will leave for it.

HiGHS is called directly, since rounding solves the same program many times from the last basis.
"""

import highspy
import numpy as np

from solver.clans.war.planning.board import Board, Floats

# Set on line-ups and seeds that the benchmark does not report.
# The share of failures that a kept attack is there to mend: averages hide that they come in runs.
FOLLOW_UP = 0.9
# What a player's last attack is worth unspent, as a share of its chance of three stars.
RESERVE = 0.1
# Between plans that are as good, attack now, and near the mirror.
_SOONER, _NEARER = 0.003, 0.002


class AttackFlow:
    def __init__(self, board: Board) -> None:
        attackers, bases = board.tried.shape
        self._shape = attackers, bases
        # Step 0 is a base's next attack. Steps 1 to 3 are later ones, at 0 to 2 stars.
        who, where, step = (each.ravel() for each in np.indices((attackers, bases, 4)))
        stars = np.where(step == 0, board.stars[where], step - 1)
        possible = (board.attacks_left[who] > 0) & ~board.tried[who, where]
        possible &= (board.stars[where] <= stars) & (stars < 3)
        who, where, step, stars = (each[possible] for each in (who, where, step, stars))
        self._who, self._where, self._is_next = who, where, step == 0

        # Rows: each player's attacks, each player's one next attack, each base at 0 to 2 stars.
        matrix_rows = np.column_stack(
            [who, attackers + who, *(2 * attackers + 3 * where + each for each in range(3))]
        )
        chances = board.chances[who, where]
        after = np.arange(3)
        arrives = np.where(after == stars[:, None], chances.cumsum(axis=1)[:, :3], chances[:, :3])
        flow = (after == stars[:, None]) - FOLLOW_UP * arrives * (after >= stars[:, None])
        values = np.column_stack([np.ones(len(who)), self._is_next, flow])
        limits = np.concatenate(
            [board.attacks_left, np.ones(attackers), (board.stars[:, None] == after).ravel()]
        )
        worth = board.gains[who, where, stars]
        worth = worth * (1 + _SOONER * self._is_next - _NEARER * abs(who - where) / bases)

        highs = self._highs = highspy.Highs()
        for option, value in (("output_flag", False), ("threads", 1), ("presolve", "off")):
            highs.setOptionValue(option, value)
        highs.addRows(len(limits), np.full(len(limits), -np.inf), limits, 0, [], [], [])
        kept = values != 0
        starts = np.concatenate([[0], kept.sum(axis=1).cumsum()[:-1]])
        bounds = np.zeros(len(who)), np.ones(len(who))
        highs.addCols(
            len(who), -worth, *bounds, kept.sum(), starts, matrix_rows[kept], values[kept]
        )
        for player in np.flatnonzero(board.attacks_left):
            strength = board.chances[player, :, 3].mean()
            for k in (1, 2, 3):
                highs.addCol(-RESERVE * strength * k / 2, 0, 1 / 3 / k, 1, [player], [1.0])
        # A base has one next attack.
        for base in range(bases):
            columns = np.flatnonzero(self._is_next & (where == base))
            highs.addRow(-np.inf, 1, len(columns), columns, np.ones(len(columns)))

    def solve(self) -> tuple[Floats, Floats]:
        """By attacker and base: the chance of being its next attack, and of being a later one."""
        self._highs.run()
        used = np.array(self._highs.getSolution().col_value)[: len(self._who)]
        shares = np.zeros((2, *self._shape))
        np.add.at(shares, ((~self._is_next).astype(int), self._who, self._where), used)
        return shares[0], shares[1]

    def call(self, attacker: int, base: int) -> None:
        """Make this the base's next attack, and the player's only one on it."""
        for column in np.flatnonzero((self._who == attacker) & (self._where == base)):
            fixed = float(self._is_next[column])
            self._highs.changeColBounds(int(column), fixed, fixed)
