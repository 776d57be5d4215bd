"""Armies: links, rules, catalogues, and the choice of the best one for a village."""
