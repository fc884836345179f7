"""Asking a file's sender which of its names are which members."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from bot.app import App
from bot.services import search, sheets
from bot.services.members import today_for
from bot.services.played.following import title_to_store
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.sources.files.held import HeldFile, LogKind, Naming
from bot.sources.files.reading import Upload
from friendless.club_history.names import MAX_NAMES, Person, likely_matches, name_id, names_in
from friendless.club_history.rows import GroupLog, WhoWins, group_log, has_only_scores, won_by_score
from friendless.plays.files import FileKind, PlayFile
from friendless.shelf.games import Game, Title
from friendless.shelf.titles import is_bgg
from storage import club_games, club_history, guilds, members

MAX_SHARED = 5  # plays in a share file that are each logged and posted; more are history
_APPS_NAME_FOR_ITS_USER = "Me"


def naming_of(upload: Upload) -> Naming | None:
    """None unless the file names two people or more."""
    names = names_in(upload.tables)
    if len(names) < 2:
        return None
    found, kind = upload.found, LogKind.PERSONAL
    if isinstance(found, PlayFile) and found.kind == FileKind.SHEET:
        kind = LogKind.GROUP
    elif isinstance(found, PlayFile) and found.kind == FileKind.BGSPLAY and len(upload.tables) <= MAX_SHARED:
        kind = LogKind.SHARED
    own_id = name_id(upload.own_name or _APPS_NAME_FOR_ITS_USER)
    who_wins = WhoWins.HIGHEST if kind == LogKind.GROUP and has_only_scores(upload.tables) else None
    has_shelf = kind == LogKind.GROUP and isinstance(found, PlayFile) and bool(found.owned)
    reading = replace(upload.reading, undated=sum(not table.day for table in upload.tables))
    return Naming(kind, names[:MAX_NAMES], len(names), len(upload.tables), own_id, has_shelf, reading, who_wins)


def naming_in(file: HeldFile) -> Naming:
    if not file.naming:  # its columns have been changed, and it names nobody now
        raise Refused(Reason.QUESTION_GONE)
    return file.naming


def _server_of(file: HeldFile) -> int:
    if not file.guild_id:
        raise Refused(Reason.ONLY_IN_A_SERVER)
    return file.guild_id


async def begin(app: App, file: HeldFile, sender: Person) -> Naming:
    """What the sender has said before stands. Other names start with their likeliest member."""
    guild_id, naming = _server_of(file), naming_in(file)
    if not naming.begun:
        async with app.db.read() as db:
            people = await guilds.names(db, guild_id) | {sender.member_id: sender.name}
            remembered = await club_history.matches(db, guild_id, sender.member_id)
        likely = await asyncio.to_thread(likely_matches, naming.names, people)
        if own_id := file.own_name_id:
            likely[own_id] = sender
        elif naming.kind == LogKind.PERSONAL or naming.own_id not in likely:
            likely[naming.own_id] = sender  # a share file may be a clubmate's
        found = likely | remembered
        naming.matches, naming.begun = {each.id: found[each.id] for each in naming.names if each.id in found}, True
    return naming


def match(naming: Naming, chosen_id: int, people: Mapping[int, str]) -> None:
    """With nobody, the name is a guest's."""
    naming.matches.pop(chosen_id, None)
    if people and any(each.id == chosen_id for each in naming.names):
        naming.matches[chosen_id] = Person(*next(iter(people.items())))


async def matched_log(app: App, file: HeldFile) -> GroupLog:
    """The file is read again, since its tables would take far more memory than it does. The matches are remembered."""
    guild_id, naming = _server_of(file), naming_in(file)
    matches = dict(naming.matches)
    upload = await sheets.read(app, file)
    if not isinstance(upload, Upload) or upload.sheets != naming.reading.sheets:  # its columns have been changed
        raise Refused(Reason.QUESTION_GONE)
    games = await _club_titles(app, Scope(file.member_id, guild_id), upload, naming.kind)
    today = await today_for(app, file.member_id, guild_id)
    async with app.db.write() as db:
        await guilds.locked(db, guild_id)
        await members.ensure(db, file.member_id, app.now())
        asked = [each.id for each in naming.names]
        await club_history.save_matches(db, guild_id, file.member_id, asked, matches, app.now())
    fewest_members = 2 if naming.kind == LogKind.PERSONAL else 0  # the rest of someone's own log is their own affair
    tables = (won_by_score(table, naming.who_wins or WhoWins.UNSAID) for table in upload.tables)
    return await asyncio.to_thread(group_log, tables, games, matches, today, fewest_members)


async def _club_titles(app: App, scope: Scope, upload: Upload, kind: LogKind) -> dict[int, Title]:
    """By the file's ids: each game as `/played` would find it.

    A shared play is counted as it is stored, before the club can learn that a typed title is its BGG game.
    """
    found = upload.found
    named: list[Game | Title] = [*found.titles, *(found.owned if isinstance(found, PlayFile) else found.games)]
    played = {table.game_id for table in upload.tables}
    titles = {each.id: Title(each.id, each.name, expansion=each.expansion) for each in named if each.id in played}
    by_name = [title for title in titles.values() if kind == LogKind.SHARED or not is_bgg(title.id)]
    matches = await search.match_all(app, scope, [title.name for title in by_name], ask=False)
    for title, match in zip(by_name, matches, strict=True):
        if not is_bgg(title.id) or (match.known and not is_bgg(match.game.id)):
            titles[title.id] = title._replace(id=match.game.id, name=match.game.name)
    async with app.db.read() as db:
        club = await club_games.load(db, scope.guild_id, [title.id for title in titles.values()])

    def as_stored() -> dict[int, Title]:
        return {key: each._replace(name=title_to_store(club, each).name) for key, each in titles.items()}

    return await asyncio.to_thread(as_stored)
