"""Work that runs apart from a command: in a worker, or at a set time."""
