"""The genetic algorithm, and its compiled inner loops."""
