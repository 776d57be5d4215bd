"""/loot: a log of raids, typed or synced from the game, with a balance and a goal."""
