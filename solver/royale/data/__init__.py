"""The game's facts: cards, the clock, plays, crowns and popular decks."""
