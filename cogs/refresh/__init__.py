"""Linked villages refresh themselves. It has no command."""
