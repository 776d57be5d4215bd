"""A log of raids and spending, typed or read from the game, and the sums over it."""
