"""A table and a game for everyone in a room."""
