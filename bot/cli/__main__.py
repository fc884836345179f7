"""`python -m bot.cli`, for a service file: it needs no PATH."""

from bot.cli import main

main()
