"""Requests to BoardGameGeek. A call returns whole data or raises; it never returns a part."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urlencode
from weakref import WeakValueDictionary

import httpx
from httpx_retries import Retry, RetryTransport

from bot.runtime.config import Config
from bot.runtime.single_flight import SingleFlight
from bot.sources.bgg import parse
from bot.sources.bgg.line import Line
from bot.sources.bgg.throttle import Budget, OnQueued, Throttled, Ticket
from friendless.errors import BadFile, FriendlessError, Unavailable
from friendless.shelf.catalogue import BggGame
from friendless.shelf.games import MAX_GAMES, MAX_PLAYS, Play, Shelf, Title, merge_copies
from friendless.wording import N_, Deferred

Result = TypeVar("Result")
log = logging.getLogger(__name__)

RETRIES = 9
PAGE = 100  # plays
THINGS = 20  # ids in one request


class UnknownUser(FriendlessError):
    def __init__(self, name: str) -> None:
        sentence = N_("BoardGameGeek has no user called “{name}”. Check the spelling on the BGG profile.")
        super().__init__(Deferred(sentence, name=name))


class Fault(StrEnum):
    """Why a sync failed. These are stored, so none may change."""

    TOKEN = "token"
    BUSY = "busy"
    QUEUED = "queued"
    UNREACHABLE = "unreachable"
    GARBLED = "garbled"
    NO_SUCH_USER = "no_such_user"
    OTHER_PERSON = "other_person"
    EMPTY_SHELF = "empty_shelf"
    OTHER = "other"


class BggFailed(Unavailable):
    """Members who ask at once share one request, and so its failure, which each reads in their own language."""

    def __init__(self, fault: Fault, message: str = "", **values: object) -> None:
        super().__init__(Deferred(message, **values) if message else fault.value)
        self.fault = fault


class TokenRejected(BggFailed):
    """The host's problem, not the member's."""


class PlayLog(NamedTuple):
    plays: tuple[Play, ...]
    titles: tuple[Title, ...]


class Bgg:
    def __init__(
        self,
        config: Config,
        token: str,
        budget: Budget,
        now: Callable[[], datetime],
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        interval = config.bgg_interval_seconds
        retry = Retry(
            total=RETRIES,
            status_forcelist=[202, 429, 500, 502, 503, 504],
            backoff_factor=interval / 4,
            max_backoff_wait=max(3 * interval, 0.001),
            backoff_jitter=0.2,
            respect_retry_after_header=False,  # the throttle applies it to the whole bot
        )
        throttled = Throttled(transport or httpx.AsyncHTTPTransport(), budget, interval, now)
        self._http = httpx.AsyncClient(
            base_url=config.bgg_url,
            headers={"Authorization": f"Bearer {token}", "User-Agent": "Friendless Discord bot"},
            transport=RetryTransport(throttled, retry),
            timeout=30,
        )
        self.line = Line(interval, now)
        self._single_flight = SingleFlight()
        self._tickets: WeakValueDictionary[object, Ticket] = WeakValueDictionary()

    async def profile(self, name: str, *, urgent: bool = True) -> parse.Profile:
        found = await self._share(
            ("user", name), urgent, None, lambda t: self._get(t, "user", parse.profile, name=name)
        )
        if not found:
            raise UnknownUser(name)
        return found

    async def collection(self, name: str, *, urgent: bool, on_queued: OnQueued | None = None) -> Shelf:
        async def fetch(ticket: Ticket) -> Shelf:
            # Asked for together, expansions come labelled as games. Games come owned or not, for the wishes among them.
            query = {"username": name, "stats": 1}
            base = await self._get(ticket, "collection", parse.collection, **query, excludesubtype="boardgameexpansion")
            extra = await self._get(
                ticket, "collection", parse.collection, **query, own=1, subtype="boardgameexpansion"
            )
            games = merge_copies([*base.games, *(game._replace(expansion=True) for game in extra.games)])
            if len(games) > MAX_GAMES:
                raise FriendlessError(parse.TOO_MANY_GAMES)
            return Shelf(games, wanted=base.wanted)

        return await self._share(("collection", name.casefold()), urgent, on_queued, fetch)

    async def plays(self, name: str, since: date | None = None, *, urgent: bool) -> PlayLog:
        async def fetch(ticket: Ticket) -> PlayLog:
            titles: dict[int, Title] = {}
            found: dict[int, Play] = {}  # by id: a play logged meanwhile pushes one record onto two pages
            query = {"username": name} | ({"mindate": since.isoformat()} if since else {})
            for number in range(1, MAX_PLAYS // PAGE + 2):
                page = await self._get(ticket, "plays", parse.plays, **query, page=number)
                if page.total > MAX_PLAYS:
                    break
                known = len(found)
                titles |= {title.id: title for title in page.titles}
                found |= {play.id: play for play in page.plays}
                # BGG's total can be a little high, but not by a whole page.
                if len(found) == known and page.total - len(found) >= PAGE:
                    raise BggFailed(
                        Fault.GARBLED, N_("BoardGameGeek sent only part of the plays. Please try again later.")
                    )
                if len(found) == known or (len(found) >= page.total and page.records < PAGE):
                    return PlayLog(tuple(found.values()), tuple(titles.values()))
            raise FriendlessError(
                Deferred(N_("That account has more plays than the limit of {limit}."), limit=MAX_PLAYS)
            )

        return await self._share(("plays", name.casefold(), since), urgent, None, fetch)

    async def things(self, game_ids: Sequence[int]) -> list[BggGame]:
        """Those of these games that BGG knows. It takes up to `THINGS` ids at once."""
        found = await self._get(Ticket(), "thing", parse.things, id=",".join(map(str, game_ids)), stats=1)
        return [each for each in found if each.game.id in game_ids]

    async def close(self) -> None:
        await self._single_flight.close()
        await self._http.aclose()

    async def _share(
        self,
        key: tuple[object, ...],
        urgent: bool,
        on_queued: OnQueued | None,
        fetch: Callable[[Ticket], Coroutine[Any, Any, Result]],
    ) -> Result:
        ticket = self._tickets.setdefault(key, Ticket())
        ticket.urgent |= urgent
        ticket.on_queued += [on_queued] if on_queued else []
        try:
            return await self._single_flight.share(key, lambda: fetch(ticket))
        finally:
            if self._tickets.get(key) is ticket:
                del self._tickets[key]

    async def _get(self, ticket: Ticket, path: str, read: Callable[[bytes], Result], **query: object) -> Result:
        user = query.get("username") or query.get("name")
        try:
            # BGG takes a plus sign literally, so spaces must go as %20.
            url = f"{path}?{urlencode(query, quote_via=quote, safe=',')}"
            response = await self._http.get(url, extensions={"ticket": ticket})
        except httpx.HTTPError as error:
            log.warning("BGG /%s failed: %s", path, type(error).__name__)
            raise BggFailed(
                Fault.UNREACHABLE, N_("BoardGameGeek could not be reached. Please try again later.")
            ) from None
        if response.status_code == 404 and path == "user":
            raise UnknownUser(str(user))
        if response.status_code != 200:
            log.warning("BGG /%s answered HTTP %d", path, response.status_code)
            raise _failure(response.status_code)
        try:
            # A thread will do: the parser works in small pieces, between which the event loop gets its turn.
            return await asyncio.to_thread(read, response.content)
        except BadFile as error:
            if user and isinstance(error, parse.Refusal) and error.blames_user:
                raise UnknownUser(str(user)) from None
            # Translators: {cause} is a whole sentence
            sentence = N_("BoardGameGeek's reply could not be used. {cause}")
            raise BggFailed(Fault.GARBLED, sentence, cause=error) from None


def _failure(status: int) -> Unavailable:
    if status in (401, 403):
        return TokenRejected(
            Fault.TOKEN, N_("BoardGameGeek rejected this bot's token, so its host needs to check BGG_TOKEN.")
        )
    if status == 202:
        return BggFailed(
            Fault.QUEUED, N_("BoardGameGeek is still preparing that collection. Please try again in a few minutes.")
        )
    if status == 429 or status >= 500:
        return BggFailed(Fault.BUSY, N_("BoardGameGeek is busy or down. Please try again later."))
    return Unavailable(Deferred(N_("BoardGameGeek refused the request (HTTP {status})."), status=status))
