"""All wording. A reply is plain data (`reply`), and only `render` and `respond` know discord.py."""
