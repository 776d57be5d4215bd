"""A village, the record that it follows from, and the ways to read and change that record."""
