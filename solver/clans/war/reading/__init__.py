"""Read wars and clans from the API, and what a leader types."""
