"""BoardGameGeek's XML API."""
