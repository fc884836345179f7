"""The application. Private: its public faces are the command line and the slash commands."""
