"""Use cases, one to a function. They know nothing of Discord but its ids."""
