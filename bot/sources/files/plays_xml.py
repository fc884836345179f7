"""BGG's plays XML: one page, or several saved one after another."""

import codecs
import re
from itertools import islice, pairwise

from bot.sources.bgg import parse
from bot.sources.files.limits import too_many_games, too_many_plays
from bot.sources.files.reading import Upload
from friendless.errors import BadFile
from friendless.plays.files import MAX_TABLES, FileKind, NamedTable, PlayFile
from friendless.shelf.games import MAX_GAMES, MAX_PLAYS, Play, Title
from friendless.wording import gettext, number

MAX_PAGES = 5_000
PAGE = re.compile(rb"(?:<\?xml[^<>]{0,100}>\s{0,100})?<plays[\s/>]")


def read_plays_xml(data: bytes) -> Upload:
    parse.check_tags(data)
    starts = [page.start() for page in islice(PAGE.finditer(data), MAX_PAGES + 1)]
    if len(starts) > MAX_PAGES:
        raise BadFile(gettext("The file has more pages than the limit of {limit}.").format(limit=number(MAX_PAGES)))
    plays: dict[int, Play] = {}
    titles: dict[int, Title] = {}
    tables: dict[int, NamedTable] = {}
    records = total = 0
    for start, end in pairwise([0, *starts[1:], len(data)]):
        page = parse.plays(data[start:end].removesuffix(codecs.BOM_UTF8), most_tables=MAX_TABLES - len(tables))
        plays |= {play.id: play for play in page.plays}  # pages overlap when a play is logged between two
        titles |= {title.id: title for title in page.titles}
        tables |= {table.play_id: table for table in page.tables}
        records, total = records + page.records, max(total, page.total)
        if records > MAX_PLAYS:
            raise too_many_plays()
    if len(titles) > MAX_GAMES:
        raise too_many_games()
    return Upload(
        PlayFile(FileKind.BGG_XML, tuple(plays.values()), tuple(titles.values())),
        tables=list(tables.values()) if len(plays) <= MAX_TABLES else (),
        own_name=page.own_name,
        too_many_tables=len(plays) > MAX_TABLES,
        pages=(records, total) if records < total else None,
    )
