"""Commands as the host must type them."""

import os
import re


def as_typed(advice: str) -> str:
    """scripts/run and the compose file say how they are called: their users have no `friendless` on their PATH."""
    started_as = os.environ.get("FRIENDLESS_STARTED_AS", "friendless")
    return re.sub(r"(?<!\S)friendless(?= (catalogue|db|doctor|init|run)\b)", lambda _: started_as, advice)
