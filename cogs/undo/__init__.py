"""/undo: take back whatever replaced or deleted something."""
