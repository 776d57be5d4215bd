"""Farming armies, and whether a base is worth a raid."""
