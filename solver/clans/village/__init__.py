"""A village, and the ways to read one: an export, an API player or typed levels."""
