"""A shelf with its play counts, which is what the metrics need."""

from bot.sources.files.upload import MAX_MEGABYTES, read_upload
from friendless.errors import BadFile
from friendless.shelf.games import Shelf

__all__ = ["MAX_MEGABYTES", "read_collection"]


def read_collection(data: bytes) -> Shelf:
    found = read_upload(data, "day-first")  # a sheet with dates is refused below, whatever their order
    if not isinstance(found, Shelf):
        if not found.owned:
            raise BadFile("This is a file of plays, not a collection. `friendless plays` reads it.")
        return Shelf(found.owned, found.plays)
    if not found.counts_known:
        raise BadFile("This file has no play counts. A sheet needs a column headed “Plays” or “numplays”.")
    return found
