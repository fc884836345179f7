"""BoardGameGeek's "Powered by BGG" logo, which the host downloads since we may not ship it."""

import io
from pathlib import Path

from friendless.errors import FriendlessError

MAX_KILOBYTES = 500  # it is uploaded with every reply that shows it
_LARGEST = (240, 80)  # pixels; Discord shows a picture as large as it is
GET_THE_LOGO = (
    'Download the "Powered by BGG" logo, as PNG or JPEG, from https://boardgamegeek.com/using_the_xml_api '
    "and set bgg_logo to its path."
)


def load_logo(file: Path) -> tuple[str, bytes]:
    """The name under which to attach it, and its content."""
    from PIL import Image  # a bot with no logo needs it only in its workers

    try:
        with file.expanduser().open("rb") as opened:
            content = opened.read(MAX_KILOBYTES * 1000 + 1)
    except OSError as error:
        raise FriendlessError(f"Fix the setting bgg_logo: cannot read {file} ({error.strerror}).") from None
    if len(content) > MAX_KILOBYTES * 1000:
        raise FriendlessError(f"Fix the setting bgg_logo: {file} is over {MAX_KILOBYTES} KB. Use a smaller copy.")
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG"]) as picture:
            picture.load()
            if picture.width > _LARGEST[0] or picture.height > _LARGEST[1]:
                smaller, saved = picture.convert("RGBA"), io.BytesIO()
                smaller.thumbnail(_LARGEST)
                smaller.save(saved, "PNG")
                return "powered-by-bgg.png", saved.getvalue()
            return f"powered-by-bgg.{'png' if picture.format == 'PNG' else 'jpg'}", content
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FriendlessError(f"Fix the setting bgg_logo: {file} is not a whole PNG or JPEG picture.") from None
