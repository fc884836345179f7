"""Pictures: each is a plain function from data to PNG bytes, so that it can run in a worker process."""
