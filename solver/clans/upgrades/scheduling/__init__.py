"""Put plain jobs on workers, around a player's day and loot, and bound how well that can go."""
