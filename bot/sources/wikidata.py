"""Games from Wikidata's query service: every item with a BGG id. A fetch gives all of them, or raises."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple

import httpx
from anyascii import anyascii
from httpx_retries import Retry, RetryTransport
from pydantic import BaseModel, ValidationError

from bot.runtime.config import Config
from friendless.errors import Unavailable
from friendless.shelf.catalogue import WikidataGame
from friendless.shelf.games import MAX_ID, clean_title

LANGUAGES = ("en", "mul", "de", "fr", "es")  # the first that has a label gives the main name; "mul" is all languages
MAX_ITEMS = 50_000
ITEMS_AT_ONCE = 200  # a query is cut off at 60 seconds
LONGEST_WAIT = 300  # seconds
_MOST_PLAYERS, _MOST_MINUTES = 1_000, 100_000
_ENTITY = "http://www.wikidata.org/entity/"
_ITEM = re.compile(re.escape(_ENTITY) + r"Q\d+")
_MINUTES_IN = {f"{_ENTITY}Q7727": 1, f"{_ENTITY}Q25235": 60, f"{_ENTITY}Q11574": 1 / 60}
_DISAMBIGUATION = re.compile(r"(?<=\S) \([^()]*(game|spiel|\bjeu|juego|gioco)\b[^()]*\)$", re.IGNORECASE)

_PREFIXES = f"""
PREFIX wd: <{_ENTITY}>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX psv: <http://www.wikidata.org/prop/statement/value/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
"""
_GAMES = """
SELECT ?item ?value WHERE { ?item wdt:P2339 ?value. OPTIONAL { ?item wikibase:sitelinks ?links } }
ORDER BY DESC(?links) ?item
"""
# A row for each value. With OPTIONAL there would be one for each combination of values.
_DETAILS = """
SELECT ?item ?detail ?value ?unit WHERE {
  VALUES ?item { %(items)s }
  { ?item rdfs:label ?value. FILTER(LANG(?value) IN (%(languages)s)) BIND("label" AS ?detail) }
  UNION { ?item skos:altLabel ?value. FILTER(LANG(?value) IN (%(languages)s)) BIND("alias" AS ?detail) }
  UNION { ?item wdt:P1872 ?value. BIND("fewest" AS ?detail) }
  UNION { ?item wdt:P1873 ?value. BIND("most" AS ?detail) }
  UNION { ?item wdt:P577 ?value. BIND("published" AS ?detail) }
  UNION { ?item wdt:P31 wd:Q60474521. BIND("expansion" AS ?detail) }
  UNION {
    ?item p:P2047 ?statement. ?statement a wikibase:BestRank; psv:P2047 ?quantity.
    ?quantity wikibase:quantityAmount ?value; wikibase:quantityUnit ?unit. BIND("duration" AS ?detail)
  }
}
"""


class _Results(BaseModel):
    bindings: list[dict[str, dict[str, str]]]


class _Answer(BaseModel):
    results: _Results


class _Statement(NamedTuple):
    item: str
    detail: str
    value: str
    language: str
    unit: str


class _Polite(httpx.HTTPTransport):
    """Sits below the retries. Coming back before Retry-After earns a day's ban, so a long one ends the fetch."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__()
        self._tell = tell

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        response = super().handle_request(request)
        response.read()  # here, so that a connection lost part-way is retried
        with suppress(ValueError):
            wait = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
            if wait > LONGEST_WAIT:
                raise Unavailable(f"Wikidata asks us to stay away for {wait / 60:,.0f} minutes. Try again after that.")
            self._tell(f"Wikidata asks us to wait for {wait:.0f} s.")
        return response


def fetch_games(config: Config, tell: Callable[[str], None]) -> list[WikidataGame]:
    """The best known first. `tell` is given news for whoever waits."""
    retry = Retry(
        total=3,
        allowed_methods=["POST"],
        status_forcelist=[429, 500, 502, 503, 504],
        backoff_factor=2,
        max_backoff_wait=LONGEST_WAIT,
    )
    contact = clean_title(anyascii(config.contact or "no contact given"))
    headers = {
        "Accept": "application/sparql-results+json",
        "User-Agent": f"Friendless/{version('friendless')} (Discord bot; {contact})",
    }
    with httpx.Client(headers=headers, transport=RetryTransport(_Polite(tell), retry), timeout=90) as http:
        ids = _bgg_ids(_ask(http, config.wikidata_url, _GAMES))
        if len(ids) > MAX_ITEMS:
            raise Unavailable(f"Wikidata lists more than the limit of {MAX_ITEMS:,} games.")
        tell(f"Fetching {len(ids):,} games from Wikidata…")
        items = list(ids)
        games: dict[int, WikidataGame] = {}
        for start in range(0, len(items), ITEMS_AT_ONCE):
            batch = items[start : start + ITEMS_AT_ONCE]
            stated = defaultdict(list)
            for statement in _ask(http, config.wikidata_url, _details_query(batch)):
                stated[statement.item].append(statement)
            for item in batch:  # of two items with one id, the better known
                games.setdefault(ids[item], _game(ids[item], stated[item]))
    if not any(game.names for game in games.values()):
        raise Unavailable("Wikidata's answer named no games. Check wikidata_url, or try again later.")
    return list(games.values())


def _details_query(items: Iterable[str]) -> str:
    return _DETAILS % {
        "items": " ".join(f"<{item}>" for item in items),
        "languages": ", ".join(f'"{language}"' for language in LANGUAGES),
    }


def _ask(http: httpx.Client, url: str, query: str) -> list[_Statement]:
    try:
        response = http.post(url, data={"query": _PREFIXES + query})
    except httpx.HTTPError as error:
        raise Unavailable(f"Wikidata could not be reached ({type(error).__name__}). Try again later.") from None
    status = response.status_code
    if status == 429 or status >= 500:
        raise Unavailable(f"Wikidata is busy or down (HTTP {status}). Try again later.")
    if status != 200:
        advice = "It wants to know who asks: set contact in config.toml" if status == 403 else "Check wikidata_url"
        raise Unavailable(f"Wikidata refused the request (HTTP {status}). {advice}.")
    try:
        rows = _Answer.model_validate_json(response.content).results.bindings
    except ValidationError:  # a query that runs out of time ends in the middle of a 200
        raise Unavailable("Wikidata's answer was cut off, or is not a query's result. Try again later.") from None
    return [_statement(row) for row in rows]


def _statement(row: Mapping[str, Mapping[str, str]]) -> _Statement:
    item, detail, value, unit = (row.get(name, {}).get("value", "") for name in ("item", "detail", "value", "unit"))
    return _Statement(item, detail, value, row.get("value", {}).get("xml:lang", ""), unit)


def _bgg_ids(statements: Iterable[_Statement]) -> dict[str, int]:
    """By item. Of several ids, the lowest is the original game's."""
    ids: dict[str, int] = {}
    for each in statements:
        if _ITEM.fullmatch(each.item) and re.fullmatch(r"[1-9][0-9]{0,9}", each.value) and int(each.value) <= MAX_ID:
            ids[each.item] = min(int(each.value), ids.get(each.item, MAX_ID))
    return ids


def _game(game_id: int, statements: Sequence[_Statement]) -> WikidataGame:
    def of(detail: str) -> list[_Statement]:
        return [each for each in statements if each.detail == detail]

    def amounts(detail: str, most: int) -> list[int]:
        found = []
        for each in of(detail):
            with suppress(ValueError, OverflowError, KeyError):  # "unknown value", or a unit that is no time
                found.append(round(float(each.value) * (_MINUTES_IN[each.unit] if each.unit else 1)))
        return [amount for amount in found if 0 < amount <= most]

    names = [
        clean_title(_DISAMBIGUATION.sub("", each.value))
        for detail in ("label", "alias")
        for language in LANGUAGES
        for each in sorted(of(detail))
        if each.language == language and each.value.strip()
    ]
    years = [int(each.value[:4]) for each in of("published") if re.match(r"[0-9]{4}-", each.value)]
    fewest = min(amounts("fewest", _MOST_PLAYERS), default=None)
    # Of several upper limits, the higher ones need an expansion.
    most = min((count for count in amounts("most", _MOST_PLAYERS) if count >= (fewest or 1)), default=None)
    return WikidataGame(
        game_id,
        names=tuple(dict.fromkeys(names)),
        year=min(years, default=None) or None,
        expansion=bool(of("expansion")),
        min_players=fewest,
        max_players=most,
        minutes=max(amounts("duration", _MOST_MINUTES), default=None),
    )
