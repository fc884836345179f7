"""Names of days and places as they are compared with what someone typed."""

import re

from anyascii import anyascii


def fold(text: str) -> str:
    """Without accents, capitals or commas."""
    return " ".join(anyascii(text.replace("°", "")).casefold().replace(",", " ").split())


def typed_forms(word: str) -> set[str]:
    """Köln is `koln` or `koeln`."""
    return {fold(word), fold(re.sub("([äöü])", r"\1e", word.lower()))}
