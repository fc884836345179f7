"""This release's number, which is written once, in pyproject.toml."""

from functools import cache
from importlib import metadata


@cache
def version() -> str:
    return metadata.version("friendless")
