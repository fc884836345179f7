"""What the JSON of BG Stats and of BG Catalog share. Places and comments are dropped as they are read."""

import json
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any, NamedTuple, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from bot.sources.files.dates import read_dates
from bot.sources.files.limits import too_many_games, too_many_plays
from bot.sources.files.reading import DateOrder
from bot.sources.results import typed_score
from friendless.errors import BadFile
from friendless.plays.files import person_name
from friendless.shelf.games import MAX_COUNT, MAX_PLAYS, play_day
from friendless.wording import gettext, number

Document = TypeVar("Document")
Key = int | str  # by which a file's records refer to each other

CAMEL_CASE = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)
MAX_CONTAINERS = 2_500_000
MAX_RECORDS = 600_000  # those that have a key which we read
MAX_VALUES = 12_000_000


class PlayerScore(NamedTuple):
    """One person at a play in BG Stats. A long log has a million, so equal ones are one object."""

    player_id: Key
    won: bool
    score: float | None


def keys_of(*records: Any) -> frozenset[str]:
    return frozenset(to_camel(name) for record in records for name in record.__dataclass_fields__)


def load(text: str, keys: frozenset[str]) -> Any:
    """With only these keys, at any depth. An object that has none of them becomes None."""
    if text.count("{") + text.count("[") > MAX_CONTAINERS or text.count(",") > MAX_VALUES:
        sentence = gettext("The JSON is too large: the limit is {brackets} for brackets, and {values} for values.")
        raise BadFile(sentence.format(brackets=number(MAX_CONTAINERS), values=number(MAX_VALUES)))
    plays = kept_records = 0
    scores: dict[PlayerScore, PlayerScore] = {}

    def pruned(record: dict[str, Any]) -> dict[str, Any] | PlayerScore | None:
        nonlocal plays, kept_records
        if "playerRefId" in record and "gameRefId" not in record:
            score = PlayerScore(
                key_of(record["playerRefId"]), is_set(record.get("winner")), score_of(record.get("score"))
            )
            return scores.setdefault(score, score)
        plays += "gameRefId" in record or "gameId" in record
        if plays > MAX_PLAYS:
            raise too_many_plays()
        kept = {key: record[key] for key in keys.intersection(record)}
        kept_records += bool(kept)
        if kept_records > MAX_RECORDS:
            sentence = gettext("The JSON has more records than the limit of {limit}.")
            raise BadFile(sentence.format(limit=number(MAX_RECORDS)))
        return kept or None

    try:
        return json.loads(text, object_hook=pruned)
    except json.JSONDecodeError as error:
        sentence = gettext("The JSON is cut off or damaged at line {line}, column {column}. Export it again.")
        raise BadFile(sentence.format(line=number(error.lineno), column=number(error.colno))) from None
    except ValueError:
        raise BadFile(gettext("The JSON is damaged: it holds a number that is too long.")) from None
    except RecursionError:
        raise BadFile(gettext("The JSON is damaged: it is nested too deeply.")) from None


def validated(kind: type[Document], document: Any, app: str) -> Document:
    """Every list of `kind` must fail fast, or a long one gives an error for each item."""
    try:
        return TypeAdapter(kind).validate_python(document)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
    if problem["type"] == "too_long" and problem["loc"] == ("games",):
        raise too_many_games()
    if len(problem["loc"]) < 2:
        # Translators: {app} is BG Stats or BG Catalog
        sentence = gettext("This JSON is not a file from {app}: it has no lists of games and plays.")
        raise BadFile(sentence.format(app=app))
    place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    # Translators: {app} is BG Stats or BG Catalog, and {place} is such as "plays 3 playDate"
    sentence = gettext("This file from {app} has a missing or bad value at “{place}”. Export it again.")
    raise BadFile(sentence.format(app=app, place=place))


def known(value: int | None, most: int = MAX_COUNT) -> int | None:
    return value if value and 0 < value <= most else None


def key_of(value: object) -> Key:
    """`3`, `3.0` and `"3"` are one id, since a converter may have changed only some. No id at all is empty."""
    if isinstance(value, int):
        return value
    text = str(value).strip()[:100] if isinstance(value, str | float) else ""
    digits = text.removesuffix(".0")
    return int(digits) if digits.isdecimal() else text


def is_set(flag: object) -> bool:
    return flag == 1 or (isinstance(flag, str) and flag.lower() in ("true", "1"))


def days_of(stamps: Iterable[str | None], order: DateOrder | None) -> Callable[[str | None], date | None]:
    """The apps write ISO dates. Any others are read as a sheet's would be."""
    others = read_dates((stamp for stamp in stamps if stamp and not play_day(stamp)), order)
    return lambda stamp: (play_day(stamp) or others[stamp]) if stamp else None


def score_of(value: object) -> float | None:
    return typed_score(str(value)[:200]) if isinstance(value, str | int | float) else None


def minutes_of(value: object) -> int | None:
    """A length that makes no sense is unknown, and no reason to refuse the file."""
    minutes = score_of(value) if isinstance(value, str) else value
    return round(minutes) if isinstance(minutes, int | float) and 1 <= minutes <= MAX_COUNT else None


def records(value: object, *ids: str) -> list[dict[str, Any]]:
    """Those in a list that have these ids. Damage to a list of players costs only the players."""
    found = value if isinstance(value, list) else []
    return [each for each in found if isinstance(each, dict) and all(key_of(each.get(key)) != "" for key in ids)]


def people(players: object) -> dict[Key, str]:
    """Each one's name, by id. The apps' anonymous player has none."""
    return {
        key_of(each["id"]): "" if is_set(each.get("isAnonymous")) else person_name(str(each.get("name") or ""))
        for each in records(players, "id")
    }
