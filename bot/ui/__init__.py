"""Messages: what a service found, as embeds and buttons."""
