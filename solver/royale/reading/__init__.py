"""Plays, decks, clock times and scores, as people write them."""
