"""The styles that people play, as data."""
