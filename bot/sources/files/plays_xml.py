"""BGG's plays XML: one page, or several saved one after another."""

import codecs
import re
from itertools import islice, pairwise

from bot.sources.bgg import parse
from bot.sources.files.app_json import TOO_MANY_PLAYS
from friendless.errors import BadFile
from friendless.plays.files import FileKind, PlayFile
from friendless.shelf.games import MAX_GAMES, MAX_PLAYS, Play, Title

MAX_PAGES = 5_000
PAGE = re.compile(rb"(?:<\?xml[^<>]{0,100}>\s{0,100})?<plays[\s/>]")


def read_plays_xml(data: bytes) -> PlayFile:
    parse.check_tags(data)
    starts = [page.start() for page in islice(PAGE.finditer(data), MAX_PAGES + 1)]
    if len(starts) > MAX_PAGES:
        raise BadFile(f"The file has more than the limit of {MAX_PAGES:,} pages.")
    plays: dict[int, Play] = {}
    titles: dict[int, Title] = {}
    records = 0
    for start, end in pairwise([0, *starts[1:], len(data)]):
        page = parse.plays(data[start:end].removesuffix(codecs.BOM_UTF8))
        plays |= {play.id: play for play in page.plays}  # pages overlap when a play is logged between two
        titles |= {title.id: title for title in page.titles}
        records += page.records
        if records > MAX_PLAYS:
            raise BadFile(TOO_MANY_PLAYS)
    if len(titles) > MAX_GAMES:
        raise BadFile(f"The file has more games than the limit of {MAX_GAMES:,}.")
    return PlayFile(FileKind.BGG_XML, tuple(plays.values()), tuple(titles.values()))
