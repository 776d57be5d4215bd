"""Small problems of risk, lanes and probing, with exact answers."""
