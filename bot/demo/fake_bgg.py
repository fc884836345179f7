"""A stand-in for BGG's XML API, on a local port."""

from collections import deque
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import unquote
from xml.sax.saxutils import escape, quoteattr

from aiohttp import web

from friendless.plays.ledger import tally, totals
from friendless.shelf.catalogue import BggGame
from friendless.shelf.games import Game, Play

TOKEN = "sample-bgg-token"
QUEUED = "<message>Your request for this collection has been accepted.</message>"
_UNKNOWN = {
    "collection": "<errors><error><message>Invalid username specified</message></error></errors>",
    "plays": "<div class='messagebox error'>Invalid object or user</div>",
    "user": '<user id="" name=""/>',
}


@dataclass
class Account:
    bgg_id: int
    name: str
    games: list[Game] = field(default_factory=list)  # each game's count is added to its logged plays
    plays: list[Play] = field(default_factory=list)
    profile_text: str = ""
    wanted: list[Game] = field(default_factory=list)  # marked as want to play, but not owned
    queued: int = 0  # collection requests still to be answered with 202

    def play(self, game_id: int, day: date | None, quantity: int = 1) -> None:
        self.plays.append(Play(self.plays[-1].id + 1 if self.plays else 1, game_id, day, quantity))

    def shelf(self) -> list[Game]:
        logged = totals(tally(self.plays))
        return [game._replace(plays=game.plays + logged[game.id]) for game in self.games]


@dataclass(frozen=True)
class Canned:
    """A reply to give in place of the next real one."""

    status: int = 200
    body: str | bytes = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    path: str | None = None  # wait for a request to this one
    hang_up: bool = False  # part-way through the body


class FakeBgg:
    def __init__(self) -> None:
        self.url = ""
        self.accounts: dict[str, Account] = {}
        self.things: dict[int, BggGame] = {}  # by id; any other game is as an account has it
        self.canned: deque[Canned] = deque()
        self.requests: deque[str] = deque(maxlen=10_000)

    def add(self, name: str, games: Iterable[Game] = ()) -> Account:
        account = self.accounts[name.casefold()] = Account(len(self.accounts) + 1, name, list(games))
        return account

    @asynccontextmanager
    async def running(self) -> AsyncIterator["FakeBgg"]:
        site = web.Application()
        site.router.add_get("/xmlapi2/{path}", self._handle)
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}/xmlapi2/"
            yield self
        finally:
            await runner.cleanup()

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        path = request.match_info["path"]
        self.requests.append(request.raw_path.removeprefix("/xmlapi2/"))
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return web.Response(status=401, text="Unauthorized.")
        if self.canned and self.canned[0].path in (None, path):
            return await _serve(request, self.canned.popleft())
        # Like BGG, take a plus sign literally.
        pairs = (pair.partition("=") for pair in request.rel_url.raw_query_string.split("&"))
        status, body = self._answer(path, {name: unquote(value) for name, _, value in pairs})
        return web.Response(status=status, text=body, content_type="text/xml")

    def _answer(self, path: str, query: Mapping[str, str]) -> tuple[int, str]:
        if path == "thing":
            ids = [int(each) for each in query["id"].split(",")]
            known = {game.id: BggGame(game) for account in self.accounts.values() for game in account.games}
            known |= self.things
            things = "".join(_thing(*known[each]) for each in ids if each in known)
            return (400, "Cannot load more than 20 items") if len(ids) > 20 else (200, f"<items>{things}</items>")
        account = self.accounts.get((query.get("username") or query.get("name", "")).casefold())
        if not account:
            return 200, _UNKNOWN[path]
        if path == "user":
            typed = f"<steamaccount value={quoteattr(account.profile_text)}/>"
            return 200, f'<user id="{account.bgg_id}" name={quoteattr(account.name)}>{typed}</user>'
        if path == "plays":
            names = {game.id: game.name for each in self.accounts.values() for game in each.games}
            return 200, _plays(account, names, query.get("mindate", ""), int(query.get("page", 1)))
        if account.queued:
            account.queued -= 1
            return 202, QUEUED
        games = account.shelf()
        if "subtype" in query or "excludesubtype" in query:
            games = [game for game in games if game.expansion == ("subtype" in query)]
        return 200, collection_xml(games, query.get("subtype", "boardgame"), [] if "own" in query else account.wanted)


async def _serve(request: web.Request, canned: Canned) -> web.StreamResponse:
    body = canned.body.encode() if isinstance(canned.body, str) else canned.body
    if not canned.hang_up:
        return web.Response(status=canned.status, body=body, headers=canned.headers)
    response = web.StreamResponse(status=canned.status, headers={"Content-Length": str(len(body) + 100)})
    await response.prepare(request)
    await response.write(body)
    if request.transport:
        request.transport.close()
    return response


def collection_xml(games: Iterable[Game], subtype: str = "boardgame", wanted: Iterable[Game] = ()) -> str:
    rows = [(game, True) for game in games] + [(game._replace(want_to_play=True), False) for game in wanted]
    items = [
        f'<item objecttype="thing" objectid="{game.id}" subtype="{subtype}" collid="{game.id}">'
        f'<name sortindex="1">{escape(game.name)}</name>'
        f"{f'<thumbnail>{escape(game.image)}</thumbnail>' if game.image else ''}"
        f'<stats minplayers="{game.min_players or 0}" maxplayers="{game.max_players or 0}" '
        f'playingtime="{game.minutes or 0}"><rating value="{game.rating or "N/A"}">'
        f'<average value="{game.bgg_rating or 0}"/></rating></stats>'
        f'<status own="{owned:d}" fortrade="{game.for_trade:d}" wanttoplay="{game.want_to_play:d}" '
        f'preordered="{game.preordered:d}"/><numplays>{game.plays}</numplays></item>\n'
        for game, owned in rows
    ]
    return f'<?xml version="1.0" encoding="utf-8"?>\n<items totalitems="{len(items)}">\n{"".join(items)}</items>'


def _plays(account: Account, others: Mapping[int, str], since: str, page: int) -> str:
    dated = [(str(play.day or "0000-00-00"), play) for play in account.plays]
    found = sorted(((day, play.id, play) for day, play in dated if day >= since), reverse=True)
    names = {**others, **{game.id: game.name for game in account.games}}
    records = "".join(
        f'<play id="{play.id}" date="{day}" quantity="{play.quantity}">'
        f'<item objectid="{play.game_id}" name={quoteattr(names.get(play.game_id, "A sample game"))}/></play>'
        for day, _, play in found[100 * (page - 1) : 100 * page]
    )
    return f'<plays total="{len(found)}" page="{page}">{records}</plays>'


def _thing(game: Game, other_names: Iterable[str], expands: Iterable[int]) -> str:
    def verdict(players: int) -> str:
        if players in game.best_players:
            return "Best"
        return "Recommended" if players in game.recommended_players else "Not Recommended"

    rows = "".join(
        f'<results numplayers="{players}"><result value="{verdict(players)}" numvotes="9"/></results>'
        for players in range(1, (game.max_players or 0) + 1)
    )
    numbers = {
        "yearpublished": game.year,
        "minplayers": game.min_players,
        "maxplayers": game.max_players,
        "playingtime": game.minutes,
    }
    parts = [
        f"<thumbnail>{escape(game.image or '')}</thumbnail>",
        f'<name type="primary" value={quoteattr(game.name)}/>',
        *(f'<name type="alternate" value={quoteattr(name)}/>' for name in other_names),
        *(f'<{tag} value="{value or 0}"/>' for tag, value in numbers.items()),
        f'<poll name="suggested_numplayers">{rows}</poll>',
        *(f'<link type="boardgameexpansion" id="{base}" inbound="true"/>' for base in expands),
        f'<statistics><ratings><averageweight value="{game.weight or 0}"/></ratings></statistics>',
    ]
    kind = "boardgameexpansion" if game.expansion else "boardgame"
    return f'<item type="{kind}" id="{game.id}">{"".join(parts)}</item>'
