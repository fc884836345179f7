"""BGG usernames as people type them."""

import re
from urllib.parse import unquote

from friendless.errors import FriendlessError
from friendless.wording import gettext

MAX_NAME = 100


def parse_username(typed: str) -> str:
    """A name, or the address of a profile."""
    address = re.search(r"boardgamegeek\.com/(?:collection/)?(?:user|profile)/([^/?#]+)", typed, re.IGNORECASE)
    name = (unquote(address[1]) if address else typed).strip().removeprefix("@")
    if not name or len(name) > MAX_NAME or not name.isprintable():
        raise FriendlessError(gettext("That cannot be a BoardGameGeek username. Type it as it stands on the profile."))
    return name
