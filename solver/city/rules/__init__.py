"""The game's grid, things, formats and scoring."""
