"""Clan wars and the league: the odds of an attack, whom to attack, and who plays when."""
