"""A group's old log, as the club's tables."""
