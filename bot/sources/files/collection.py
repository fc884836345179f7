"""A shelf from any file that we accept, told apart by its content and not by its name."""

import json
import re

from bot.sources.bgg import parse
from bot.sources.files.bgstats import read_bgstats
from bot.sources.files.collection_table import read_collection_table
from bot.sources.files.sheets import check_size
from friendless.errors import BadFile
from friendless.shelf.games import Shelf

MAX_MEGABYTES = 200
# XML may follow a line of prose, when it was copied from a browser's window.
_XML = re.compile(r"\s*(This XML file[^<]*)?<")
_JSON = re.compile(r"""\s*(\{|\[\s*([]{["\d]|$))""")


def read_collection(data: bytes) -> Shelf:
    check_size(len(data), MAX_MEGABYTES)
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32: all that either format comes in
    start = data[:1000].decode(encoding, "replace")
    if _JSON.match(start):
        shelf = read_bgstats(_decoded(data, encoding))
    elif _XML.match(start):
        if not encoding.startswith("utf-8"):
            data = re.sub(r"<\?xml[^>]*>", "", _decoded(data, encoding), count=1).encode()
        shelf = parse.collection(data)
    else:
        shelf = read_collection_table(data)
    if not shelf.games:
        raise BadFile("This file has no games marked as owned.")
    return shelf


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise BadFile("The file is cut off, or is not UTF-8 text. Export it again.") from None
