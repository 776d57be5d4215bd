"""What to do next, given a belief about the opponent."""
