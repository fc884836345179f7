"""Pictures: each is a plain function from data to PNG bytes, so that it can run in a worker process.

matplotlib is imported inside functions: the bot names these functions, but only its workers run them.
"""
