"""BoardGameGeek's ranks dump, which names every game that it knows."""

import io
import zipfile

from bot.sources.files.sheets import check_size
from bot.sources.files.table import Layout, Number, read_table
from bot.sources.files.workbook import ZIP, ZIP_ERRORS, check_archive, unpacked
from friendless.errors import BadFile
from friendless.shelf.games import MAX_ID, Title, clean_title

MAX_MEGABYTES = 50
RANKS = Layout(
    name="BoardGameGeek's ranks dump",
    required=("id", "name", "usersrated"),
    optional=("yearpublished", "is_expansion"),
    numbers={
        "id": Number(1, MAX_ID, whole=True),
        "usersrated": Number(0, MAX_ID, whole=True),
        "yearpublished": Number(0, 9999, whole=True),
    },
    max_rows=400_000,
    max_megabytes=MAX_MEGABYTES,
)


def read_catalogue(data: bytes) -> list[Title]:
    """The most rated first: a rank says how good a game is, and expansions have none."""
    check_size(len(data), MAX_MEGABYTES)
    table = read_table(_unzipped(data) if data.startswith(ZIP) else data, RANKS)
    rows = zip(
        table.numbers("id"),
        table.parsed("name", clean_title),
        table.numbers("yearpublished", blank=0, lenient=True),
        table.flags("is_expansion"),
        strict=True,
    )
    titles = [Title(int(game_id), name, int(year) or None, None, expansion) for game_id, name, year, expansion in rows]
    if not titles:
        raise BadFile("The ranks dump has a header but no games.")
    raters = table.numbers("usersrated", blank=0)
    ranked = (titles[place] for place in sorted(range(len(titles)), key=lambda place: -raters[place]))
    return list({title.id: title for title in ranked}.values())


def _unzipped(data: bytes) -> bytes:
    """The archive's largest CSV file. With none, it may be a workbook."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        check_archive(archive, MAX_MEGABYTES)
        tables = [part for part in archive.infolist() if part.filename.lower().endswith(".csv")]
        return unpacked(archive, max(tables, key=lambda part: part.file_size)) if tables else data
    except ZIP_ERRORS:
        raise BadFile("The archive is damaged or cut off. Download it again.") from None
