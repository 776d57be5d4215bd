"""The mathematics: an army problem, and its exact answers."""
