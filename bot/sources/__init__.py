"""Where shelves and plays come from: BoardGameGeek, and files."""
