"""What command groups share about the games."""
