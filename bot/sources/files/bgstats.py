"""The JSON export of the BG Stats app. Players, places and comments are never read."""

import zlib
from collections import Counter

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from friendless.errors import BadFile
from friendless.shelf.games import (
    MAX_COUNT,
    MAX_GAMES,
    MAX_ID,
    MAX_PLAYS,
    Game,
    Play,
    Shelf,
    clean_title,
    merge_copies,
    play_day,
)


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Copy(_Record):
    status_owned: bool | None = None
    status_want_to_play: bool | None = None
    status_for_trade: bool | None = None
    status_preordered: bool | None = None


class _Game(_Record):
    id: int
    name: str
    uuid: str | None = None
    bgg_id: int | None = Field(None, le=MAX_ID)
    is_base_game: bool | None = None
    is_expansion: bool | None = None
    rating: float | None = None  # out of 100
    min_player_count: int | None = None
    max_player_count: int | None = None
    min_play_time: int | None = None
    max_play_time: int | None = None
    copies: list[_Copy] | None = None

    @property
    def game_id(self) -> int:
        """A home-made game keeps one id from export to export, which no BGG game has."""
        known = max(self.bgg_id or 0, 0)
        return known or -1 - zlib.crc32((self.uuid or f"{self.id} {self.name}").encode())


class _Used(_Record):
    game_ref_id: int


class _Play(_Used):
    play_date: str | None = None
    ignored: bool | None = None
    expansion_plays: list[_Used] | None = None


class _Export(_Record):
    games: list[_Game] = Field(max_length=MAX_GAMES)
    plays: list[_Play] = Field(max_length=MAX_PLAYS)


def read_bgstats(text: str) -> Shelf:
    try:
        export = _Export.model_validate_json(text)
    except ValidationError as error:
        raise BadFile(_cause(error)) from None
    ids = {game.id: game.game_id for game in export.games}
    plays = tuple(
        Play(number, ids[used.game_ref_id], play_day(play.play_date or ""))
        for number, play in enumerate(export.plays)
        if not play.ignored
        for used in (play, *(play.expansion_plays or ()))
        if used.game_ref_id in ids
    )
    counts = Counter(play.game_id for play in plays)
    copies = (
        Game(
            id=game.game_id,
            name=clean_title(game.name),
            plays=counts[game.game_id],
            expansion=bool(game.is_expansion and not game.is_base_game),  # ordinary games can carry both flags
            rating=game.rating / 10 if game.rating and 0 < game.rating <= 100 else None,
            min_players=_known(game.min_player_count),
            max_players=_known(game.max_player_count),
            minutes=_known(game.max_play_time) or _known(game.min_play_time),
            want_to_play=bool(copy.status_want_to_play),
            for_trade=bool(copy.status_for_trade),
            preordered=bool(copy.status_preordered),
        )
        for game in export.games
        for copy in game.copies or ()
        if copy.status_owned
    )
    return Shelf(merge_copies(copies), plays)


def _known(number: int | None) -> int | None:
    return number if number and 0 < number <= MAX_COUNT else None


def _cause(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    if problem["type"] == "json_invalid":
        return f"The JSON is cut off or damaged ({problem['ctx']['error']})."
    if problem["type"] == "too_long":
        return f"The export has more than the limit of {problem['ctx']['max_length']:,} {problem['loc'][0]}."
    if len(problem["loc"]) < 2:
        return "This JSON is not a BG Stats export: it has no lists of games and plays."
    place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    return f"This BG Stats export has a bad value at “{place}”: {problem['msg']}."
