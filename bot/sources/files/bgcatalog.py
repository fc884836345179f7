"""The JSON backup of the BG Catalog app: plays, and a shelf."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, with_config

from bot.sources.bgg.parse import box_art
from bot.sources.files.app_json import (
    CAMEL_CASE,
    Key,
    days_of,
    is_set,
    key_of,
    keys_of,
    known,
    minutes_of,
    people,
    records,
    score_of,
    validated,
)
from bot.sources.files.game_columns import typed_ids
from bot.sources.files.limits import too_many_plays
from bot.sources.files.reading import DateOrder, Upload
from bot.sources.results import table_of, with_own_result
from friendless.plays.files import MAX_TABLES, FileKind, NamedSeat, NamedTable, PlayFile
from friendless.shelf.games import (
    MAX_COUNT,
    MAX_GAMES,
    MAX_ID,
    MAX_PLAYS,
    Game,
    Play,
    Title,
    clean_title,
    merge_copies,
)


@with_config(CAMEL_CASE)
@dataclass(slots=True)
class _Game:
    id: int
    name: str
    bgg_id: Annotated[int | None, Field(le=MAX_ID)] = None
    own: bool | None = None
    expansion: bool | None = None
    cooperative: Any = None
    year_published: int | None = None
    url_thumb: str | None = None
    my_rating: float | None = None
    average: float | None = None
    min_players: int | None = None
    max_players: int | None = None
    min_play_time: int | None = None
    max_play_time: int | None = None
    wanttoplay: bool | None = None
    fortrade: bool | None = None
    preordered: bool | None = None


@with_config(CAMEL_CASE)
@dataclass(slots=True)
class _Play:
    game_id: int
    id: int | None = None
    length: Any = None
    play_date: str | None = None
    quantity: Annotated[int | None, Field(ge=0, le=MAX_COUNT)] = None
    no_in_stats: bool | None = None
    expansion_bgg_ids: Annotated[str | None, Field(max_length=10_000)] = None  # with commas between


@with_config(CAMEL_CASE)
@dataclass
class _Backup:
    games: Annotated[list[_Game], Field(max_length=MAX_GAMES, fail_fast=True)]
    plays: Annotated[list[_Play], Field(fail_fast=True)]
    players: Any = None
    players_plays: Any = None


SIGNATURE = "playersPlays"
KEYS = keys_of(_Game, _Play, _Backup) | {"me", "isAnonymous", "playId", "playerId", "score", "winner"}


def read_bgcatalog(document: Any, order: DateOrder | None) -> Upload:
    backup = validated(_Backup, document, "BG Catalog")
    typed = typed_ids(clean_title(game.name) for game in backup.games if not known(game.bgg_id, MAX_ID))
    by_local_id = {game.id: _title(game, typed) for game in backup.games}
    titles = {title.id: title for title in by_local_id.values()}
    plays: list[Play] = []
    tables: list[NamedTable] = []
    counts: Counter[int] = Counter()
    seats, own_name = _seats(backup)
    cooperative = {game.id for game in backup.games if is_set(game.cooperative)}
    day_of = days_of((play.play_date for play in backup.plays if not play.no_in_stats), order)
    for play in backup.plays:
        if play.no_in_stats or play.game_id not in by_local_id:
            continue
        expansions = map(int, re.findall(r"[0-9]{1,10}", play.expansion_bgg_ids or ""))
        quantity = 1 if play.quantity is None else play.quantity
        day, game_id, at_it = day_of(play.play_date), by_local_id[play.game_id].id, seats.get(play.id, [])
        logged = Play(len(plays) + 1, game_id, day, quantity, minutes_of(play.length))
        own = next((seat for seat in at_it if seat.name == own_name), None)
        plays.append(with_own_result(logged, own, at_it, play.game_id in cooperative))
        counts[game_id] += quantity
        if len(backup.plays) <= MAX_TABLES:
            tables.append(table_of(logged, at_it, play.game_id in cooperative)._replace(play_id=0))
        for box_id in dict.fromkeys(expansions):
            if box_id in titles and box_id != game_id:
                plays.append(Play(len(plays) + 1, box_id, day, quantity, mixed_in=True))
                counts[box_id] += quantity
        if len(plays) > MAX_PLAYS:
            raise too_many_plays()
    owned = merge_copies(_owned(game, by_local_id[game.id], counts) for game in backup.games if game.own)
    file = PlayFile(FileKind.BG_CATALOG, tuple(plays), tuple(titles[game_id] for game_id in counts), owned)
    undated = sum(play.quantity for play in plays if not play.day and not play.mixed_in)
    too_many = len(backup.plays) > MAX_TABLES
    return Upload(file, tables=tables, own_name=own_name, too_many_tables=too_many, undated=undated)


def _seats(backup: _Backup) -> tuple[dict[Key | None, list[NamedSeat]], str | None]:
    """By play, and the name of whoever keeps the log."""
    names = people(backup.players)
    seats: dict[Key | None, list[NamedSeat]] = defaultdict(list)
    for each in records(backup.players_plays, "playId", "playerId"):
        name = names.get(key_of(each["playerId"]), "")
        seats[key_of(each["playId"])].append(NamedSeat(name, is_set(each.get("winner")), score_of(each.get("score"))))
    own = (names[key_of(each["id"])] for each in records(backup.players, "id") if is_set(each.get("me")))
    return seats, next(own, None) or None


def _title(game: _Game, typed: dict[str, int]) -> Title:
    name = clean_title(game.name)
    game_id = known(game.bgg_id, MAX_ID) or typed[name]
    return Title(game_id, name, known(game.year_published, 9999), expansion=bool(game.expansion))


def _owned(game: _Game, title: Title, counts: Counter[int]) -> Game:
    return Game(
        **title._asdict(),
        plays=min(counts[title.id], MAX_COUNT),
        rating=_rating(game.my_rating),
        bgg_rating=_rating(game.average),
        min_players=known(game.min_players),
        max_players=known(game.max_players),
        minutes=known(game.max_play_time) or known(game.min_play_time),
        want_to_play=bool(game.wanttoplay),
        for_trade=bool(game.fortrade),
        preordered=bool(game.preordered),
        image=box_art(game.url_thumb),
    )


def _rating(value: float | None) -> float | None:
    return value if value and 0 < value <= 10 else None
