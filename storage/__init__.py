"""Schema, migrations and repositories: all SQL is here. Private to the application."""
