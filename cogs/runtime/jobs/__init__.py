"""The processes that solve and draw, and how users share them."""
