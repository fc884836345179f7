"""A shelf with its play counts, which is what the metrics need."""

from bot.sources.files.upload import MAX_MEGABYTES, read_upload
from friendless.errors import BadFile
from friendless.plays.files import PlayFile
from friendless.shelf.games import Shelf

__all__ = ["MAX_MEGABYTES", "collection_of", "read_collection"]


def read_collection(data: bytes) -> Shelf:
    return collection_of(read_upload(data, "day-first"))  # plays are only counted, whatever their dates


def collection_of(found: Shelf | PlayFile) -> Shelf:
    if not isinstance(found, Shelf):
        if not found.owned:
            raise BadFile("This is a file of plays, not a collection. `friendless plays` reads it.")
        return Shelf(found.owned, found.plays)
    if not found.counts_known:
        raise BadFile(
            "This file has no play counts. A sheet needs a column headed “Plays” or “numplays”, or --column plays=NAME."
        )
    return found
