"""Decks for game designers: reading a sheet, and wording and drawing its study. Nothing of the club imports this."""
