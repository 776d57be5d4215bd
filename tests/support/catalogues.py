"""Made-up catalogues of units."""

import random


def hard_catalogue(units=200):
    """Every unit is nearly as good as the next, which is the solver's hard case."""
    chance, rows = random.Random(1), ["name,housing,hitpoints,dps"]
    for number in range(units):
        housing, toughness = chance.randint(5, 50), chance.random()
        hitpoints, dps = housing * 200 * toughness, housing * 40 * (1 - toughness)
        rows.append(f"u{number},{housing},{hitpoints:.0f},{dps:.0f}")
    return "\n".join(rows).encode()
