"""The Clan War League: a season, and who plays on which of its days."""
