"""The nearest army to somebody else's that a village can field."""
