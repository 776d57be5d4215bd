"""What a village should build and research next."""
