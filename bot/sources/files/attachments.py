"""Files that the bot hands back, made in a worker and small enough for Discord."""

import base64
import gzip
import io
import json
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from bot.sources.files.export import cupboard_csv, plays_csv, shelf_csv, tables_csv
from friendless.club.cupboard import Holding
from friendless.club.tables import PlayedTable
from friendless.played.own_results import OwnPlay
from friendless.plays.ledger import Log
from friendless.shelf.games import Game, Marks

MAX_BYTES = 8 * 2**20  # Discord takes 10 MiB


def export_files(
    games: Sequence[Game], marks: Marks, log: Log, names: Mapping[int, str], known: Sequence[OwnPlay] = ()
) -> list[tuple[str, bytes]]:
    return _small_enough({"shelf.csv": shelf_csv(games, marks), "plays.csv": plays_csv(log, names, known)})


def club_files(
    holdings: Sequence[Holding], tables: Sequence[PlayedTable], titles: Mapping[int, str], people: Mapping[int, str]
) -> list[tuple[str, bytes]]:
    files = {"cupboard.csv": cupboard_csv(holdings)} if holdings else {}
    return _small_enough(files | ({"tables.csv": tables_csv(tables, titles, people)} if tables else {}))


def _small_enough(files: Mapping[str, bytes]) -> list[tuple[str, bytes]]:
    return [
        (name, data) if len(data) <= MAX_BYTES else (f"{name}.gz", gzip.compress(data)) for name, data in files.items()
    ]


def data_file(held: Mapping[str, Mapping[str, Any]]) -> tuple[str, bytes]:
    """Tables as JSON. It is compressed as it is written, since a long history would not fit in memory as text."""

    def plain(value: bytes | date) -> str:
        return base64.b64encode(value).decode() if isinstance(value, bytes) else value.isoformat()

    packed, encoder = io.BytesIO(), json.JSONEncoder(default=plain, ensure_ascii=False)
    with gzip.GzipFile(fileobj=packed, mode="wb") as file:
        for place, (name, table) in enumerate(held.items()):
            file.write(f'{"," if place else "{"}\n"{name}": ['.encode())
            for number, row in enumerate(table["rows"]):
                file.write(
                    f"{',' if number else ''}\n "
                    f"{encoder.encode(dict(zip(table['columns'], row, strict=True)))}".encode()
                )
            file.write(b"]")
        file.write(b"}\n")
        size = file.tell()
    return (
        ("my-data.json", gzip.decompress(packed.getvalue()))
        if size <= MAX_BYTES
        else ("my-data.json.gz", packed.getvalue())
    )
