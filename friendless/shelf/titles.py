"""When two titles are the same, and the id of a game that is known only by its title."""

import hashlib
import unicodedata

_FIRST_TYPED_ID = -(2**32) - 1  # those from −1 to −2³² are BG Stats' own games


def title_key(title: str) -> str:
    """Without case, accents, punctuation or spaces. Stored ids are made from it, so it must never change."""
    letters = unicodedata.normalize("NFKD", title.replace("&", " and ")).casefold()
    # Only the accents of alphabets are dropped: in Japanese or Hindi, a mark makes another word.
    kept = [each for each in letters if each.isalnum() or (unicodedata.category(each)[0] == "M" and each > "\u036f")]
    return "".join(kept) or title.strip()


def typed_id(title: str) -> int:
    """The same for everyone who types this title, so that their plays of it meet."""
    digest = hashlib.sha256(title_key(title).encode()).digest()
    return _FIRST_TYPED_ID - int.from_bytes(digest[:6], "big")


def is_bgg(game_id: int) -> bool:
    return game_id > 0


def is_typed(game_id: int) -> bool:
    return game_id <= _FIRST_TYPED_ID
