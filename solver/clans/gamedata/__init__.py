"""The game's figures: units, buildings, capacities and their names."""
