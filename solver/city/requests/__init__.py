"""What a player asks of a city: goals, floors, locks and edits."""
