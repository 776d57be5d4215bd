"""The mathematics of a war under way. Only workers import it, since it needs NumPy."""
