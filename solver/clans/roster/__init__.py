"""What a clan's members can do for one another."""
