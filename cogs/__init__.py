"""One file per family of commands or events, found by discovery. Private to the application."""
