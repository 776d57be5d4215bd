"""A log of raids and spending, and the sums over it."""
