"""A player's own rules: reading them, and keeping those that are not about troops."""
