"""The database itself: its connection, its migration and its files."""
