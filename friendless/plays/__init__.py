"""A member's plays: what each source reported, and the one ledger made from it."""
