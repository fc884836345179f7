"""A play that was logged in Discord: one record, and one function that changes it."""
