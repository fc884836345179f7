"""Plays that were logged in Discord, and who was at each."""

from storage.schema import players

COUNTS = players.c.state == "counted"
