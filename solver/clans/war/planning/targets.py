"""Round the linear program to calls: attacks to make now."""

from collections.abc import Mapping

import numpy as np

from solver.clans.war.planning.attack_flow import AttackFlow
from solver.clans.war.planning.board import Board

# A smaller share of a base's next attack is not rounded up to a call.
_WORTH_CALLING = 0.3


def choose_targets(
    board: Board, pinned: Mapping[int, int]
) -> tuple[dict[int, int], dict[int, int]]:
    """Bases by attacker: the attacks to make now, and where the others would do most good.

    The linear program's largest shares become calls, and it is solved again around them.
    """
    gains = board.gains_now
    if not gains.any():
        return {}, {}
    flow = AttackFlow(board)
    calls: dict[int, int] = {}
    fixing = list(pinned.items())
    while True:
        for who, where in fixing:
            if who not in calls and where not in calls.values():
                calls[who] = where
                flow.call(who, where)
        now, later = flow.solve()
        now[list(calls)] = 0
        if not calls and now.max() <= 0:
            now = gains  # With nobody to wait for, the best attack is made.
        elif calls and now.max() < _WORTH_CALLING:
            break
        fixing = [(int(who), int(where)) for who, where in np.argwhere(np.isclose(now, 1))]
        fixing = fixing or [divmod(int(now.argmax()), len(board.stars))]
    # A player whom the program has no use for still has a base that suits them best.
    fallbacks = np.where(gains > 0, now + later + gains * 1e-3, -1).argmax(axis=1)
    waiting = {int(who): int(fallbacks[who]) for who in np.flatnonzero(gains.any(axis=1))}
    return calls, {who: where for who, where in waiting.items() if who not in calls}
