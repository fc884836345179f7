"""A file that names players: matching its names, adding it to the club's history, and each member's answer."""
