"""What Lightning, Earthquake and heroes' items destroy, in the least spell space."""
