"""What all command groups stand on: calls, replies, workers, timed work and the two front ends."""
