"""What a member owns, and how well it is used."""
