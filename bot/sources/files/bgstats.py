"""The JSON of the BG Stats app: its export, and the share file of a few plays."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, with_config

from bot.sources.bgg.parse import box_art, other_name
from bot.sources.files.app_json import (
    CAMEL_CASE,
    Key,
    PlayerScore,
    days_of,
    is_set,
    key_of,
    keys_of,
    known,
    minutes_of,
    people,
    validated,
)
from bot.sources.files.game_columns import typed_ids
from bot.sources.files.reading import DateOrder, Upload
from bot.sources.results import table_of, with_own_result
from friendless.plays.files import MAX_TABLES, FileKind, NamedSeat, NamedTable, PlayFile
from friendless.shelf.games import MAX_GAMES, MAX_ID, Game, Play, Shelf, Title, clean_title, merge_copies


@with_config(CAMEL_CASE)
@dataclass(slots=True)
class _Copy:
    status_owned: bool | None = None
    status_want_to_play: bool | None = None
    status_for_trade: bool | None = None
    status_preordered: bool | None = None


@with_config(CAMEL_CASE)
@dataclass(slots=True)
class _Game:
    id: int
    name: str
    uuid: str | None = None
    bgg_id: Annotated[int | None, Field(le=MAX_ID)] = None
    bgg_name: str | None = None
    bgg_year: int | None = None
    url_thumb: str | None = None
    is_base_game: bool | None = None
    is_expansion: bool | None = None
    cooperative: Any = None
    rating: float | None = None  # out of 100
    min_player_count: int | None = None
    max_player_count: int | None = None
    min_play_time: int | None = None
    max_play_time: int | None = None
    copies: Annotated[list[_Copy | None], Field(fail_fast=True)] | None = None

    @property
    def owned_copies(self) -> list[_Copy]:
        return [copy for copy in self.copies or () if copy and copy.status_owned]


@with_config(CAMEL_CASE)
@dataclass(slots=True)
class _Used:
    game_ref_id: int


@with_config(CAMEL_CASE)
@dataclass(slots=True)
class _Play:
    game_ref_id: int
    uuid: str | None = None
    play_date: str | None = None
    ignored: bool | None = None
    duration_min: Any = None
    player_scores: Any = None
    expansion_plays: Annotated[list[_Used], Field(fail_fast=True)] | None = None


@with_config(CAMEL_CASE)
@dataclass
class _Export:
    games: Annotated[list[_Game], Field(max_length=MAX_GAMES, fail_fast=True)]
    plays: Annotated[list[_Play], Field(fail_fast=True)]
    players: Any = None
    user_info: Any = None

    @property
    def own_id(self) -> Key | None:
        own_id = key_of(self.user_info.get("meRefId")) if isinstance(self.user_info, dict) else ""
        return None if own_id == "" else own_id


KEYS = keys_of(_Copy, _Game, _Play, _Export) | {"meRefId", "isAnonymous"}


def read_bgstats(document: Any, order: DateOrder | None) -> Upload:
    """A file in which nothing is owned, as in every share file, only adds plays."""
    export = validated(_Export, document, "BG Stats")
    is_shelf = any(game.owned_copies for game in export.games)
    if is_shelf:
        titles = {game.id: _title(game, _own_id(game)) for game in export.games}
    else:
        typed = typed_ids(clean_title(game.name) for game in export.games if not known(game.bgg_id, MAX_ID))
        titles = {
            game.id: _title(game, known(game.bgg_id, MAX_ID) or typed[clean_title(game.name)]) for game in export.games
        }
    names = people(export.players)
    plays, tables = _plays(export, titles, names, order)
    if is_shelf:
        found: Shelf | PlayFile = _shelf(export, titles, plays)
    else:
        played = {play.game_id for play in plays}
        named = {title.id: title for title in titles.values() if title.id in played}
        found = PlayFile(FileKind.BGSPLAY, plays, tuple(named.values()))
    own_name = names.get(export.own_id) if export.own_id is not None else None
    return Upload(
        found,
        tables=tables,
        own_name=own_name or None,
        too_many_tables=len(export.plays) > MAX_TABLES,
        undated=sum(not play.day and not play.mixed_in for play in plays),
    )


def _plays(
    export: _Export, titles: dict[int, Title], names: dict[Key, str], order: DateOrder | None
) -> tuple[tuple[Play, ...], list[NamedTable]]:
    """A play has the same id in every file. Its expansions share its uuid, so they are numbered."""
    plays, tables = [], []
    cooperative, own_id = {game.id for game in export.games if is_set(game.cooperative)}, export.own_id
    day_of = days_of((play.play_date for play in export.plays if not play.ignored), order)
    seen: Counter[str] = Counter()

    def next_id(identity: str) -> int:
        seen[identity] += 1
        return 1 + (
            int.from_bytes(hashlib.sha256(f"{identity} {seen[identity]}".encode(errors="replace")).digest()[:8]) >> 2
        )

    for play in export.plays:
        if play.ignored:
            continue
        identity = (play.uuid or f"{play.game_ref_id} {play.play_date}")[:100].lower()
        day = day_of(play.play_date)
        if title := titles.get(play.game_ref_id):
            listed = play.player_scores if isinstance(play.player_scores, list) else []
            scores = [each for each in listed if isinstance(each, PlayerScore)]
            seats = [NamedSeat(names.get(each.player_id, ""), each.won, each.score) for each in scores]
            own = next((seat for seat, each in zip(seats, scores, strict=True) if each.player_id == own_id), None)
            logged = Play(next_id(identity), title.id, day, minutes=minutes_of(play.duration_min))
            plays.append(with_own_result(logged, own, seats, play.game_ref_id in cooperative))
            if len(export.plays) <= MAX_TABLES:
                tables.append(table_of(logged, seats, play.game_ref_id in cooperative))
        boxes = [titles[each.game_ref_id] for each in play.expansion_plays or () if each.game_ref_id in titles]
        plays += [Play(next_id(identity), box.id, day, mixed_in=True) for box in boxes]
    return tuple(plays), tables


def _shelf(export: _Export, titles: dict[int, Title], plays: tuple[Play, ...]) -> Shelf:
    counts = Counter(play.game_id for play in plays)
    games = merge_copies(
        copy for game in export.games for copy in _copies(game, titles[game.id], counts[titles[game.id].id])
    )
    borrowed = counts.keys() - {game.id for game in games}
    wanted = [
        titles[game.id]
        for game in export.games
        if not game.owned_copies and any(copy and copy.status_want_to_play for copy in game.copies or ())
    ]
    played = {each.id: each for each in titles.values() if each.id in borrowed}
    return Shelf(games, plays, titles=tuple(played.values()), wanted=tuple(wanted))


def _own_id(game: _Game) -> int:
    """A home-made game keeps one id from export to export, which no BGG game has."""
    return known(game.bgg_id, MAX_ID) or -1 - zlib.crc32((game.uuid or f"{game.id} {game.name}").encode())


def _title(game: _Game, game_id: int) -> Title:
    name = clean_title(game.name)
    expansion = bool(game.is_expansion and not game.is_base_game)  # ordinary games can carry both flags
    return Title(game_id, name, known(game.bgg_year, 9999), other_name(game.bgg_name, name), expansion)


def _copies(game: _Game, title: Title, plays: int) -> Iterator[Game]:
    image = box_art(game.url_thumb)
    for copy in game.owned_copies:
        yield Game(
            **title._asdict(),
            plays=plays,
            rating=game.rating / 10 if game.rating and 0 < game.rating <= 100 else None,
            min_players=known(game.min_player_count),
            max_players=known(game.max_player_count),
            minutes=known(game.max_play_time) or known(game.min_play_time),
            want_to_play=bool(copy.status_want_to_play),
            for_trade=bool(copy.status_for_trade),
            preordered=bool(copy.status_preordered),
            image=image,
        )
