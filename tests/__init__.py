import os
import sys

# Containers often forbid caching bytecode. Every run, and every process that a test starts, would then compile
# every library again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
