"""/clan: a server's clan, and what its members choose to share."""
