"""One search for every command: the member's own games, then the club's, then the host's catalogue."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.app import App
from bot.services.club_titles import club_indexes
from bot.services.listed_titles import index_of
from bot.services.reasons import Reason, Refused
from friendless.club.games import ClubGames
from friendless.shelf.games import Title, clean_title
from friendless.shelf.namesakes import Namesakes
from friendless.shelf.search import OtherNames, TitleIndex
from friendless.shelf.spellings import at_address
from friendless.shelf.titles import is_bgg, title_key, typed_id
from storage import club_games, game_edits
from storage import shelf as shelves
from storage.database import Connection
from storage.game_names import NameSource

CHOICES = 25
_ASKED = 4  # games offered in a question
Searchable = TitleIndex | OtherNames


@dataclass(frozen=True)
class Scope:
    """Whose games are searched. With no server there is no club."""

    member_id: int
    guild_id: int | None = None
    owned_only: bool = False


@dataclass(frozen=True)
class TitleMatch:
    """What typed text means: one game, or a question."""

    game: Title  # the text as a game of its own, if no known game has that title
    known: bool
    candidates: Sequence[Title] = ()  # if there are any, the member has to choose


async def _indexes(app: App, scope: Scope, *, wait: bool = False, with_hidden: bool = True) -> list[Searchable]:
    """The nearest to the member first. `wait` is for a new catalogue to be indexed.

    `with_hidden` is about games that the member has played but does not own, and that the club has hidden.
    """
    async with app.db.read() as db:
        own = await shelves.owned_titles(db, scope.member_id)
        if not scope.owned_only:
            hidden = await game_edits.hidden(db, scope.guild_id) if scope.guild_id and not with_hidden else set()
            own += [title for title in await shelves.other_titles(db, scope.member_id) if title.id not in hidden]
    near = [await asyncio.to_thread(TitleIndex, own)]
    if scope.guild_id and not scope.owned_only:
        near += await club_indexes(app, scope.guild_id)
    catalogue = await index_of(app, NameSource.CATALOGUE, wait=wait)
    # BGG's names are of the games in use in any server, so they lead only to games that are known here.
    from_bgg = await index_of(app, NameSource.BGG, wait=False)
    indexes: list[Searchable] = [*near, OtherNames(catalogue, near), OtherNames(from_bgg, near)]
    return indexes if scope.owned_only else [*indexes, catalogue]


def _gather(indexes: Iterable[Searchable], look: Callable[[Searchable], Iterable[Title]]) -> list[Title]:
    """Each game once. A typed game gives way to a known game of the same title."""
    found: dict[int, Title] = {}
    for index in indexes:
        for title in look(index):
            first = found.setdefault(title.id, title)
            found[title.id] = first._replace(year=first.year or title.year)
    namesakes = Namesakes(found.values())
    once: dict[object, Title] = {}  # the member's own, and one that the club has given the same name, are one
    for title in found.values():
        if not namesakes.of(title.id, title.year):
            once.setdefault(title.id if is_bgg(title.id) else (title_key(title.name), title.year), title)
    return list(once.values())


async def suggest(app: App, scope: Scope, typed: str) -> list[Title]:
    """For autocomplete. The very title that was typed comes first, whoever has it."""
    indexes = await _indexes(app, scope, with_hidden=False)

    def look() -> list[Title]:
        exact = {title.id for title in _gather(indexes, lambda index: index.exact(typed))}
        found = _gather(indexes, lambda index: index.search(typed, CHOICES))
        return sorted(found, key=lambda title: title.id not in exact)[:CHOICES]

    return await asyncio.to_thread(look)


def choice_value(title: Title) -> str:
    return f"id:{title.id}"


def labels(titles: Sequence[Title]) -> list[str]:
    """Equal titles are told apart by year."""
    times = Counter(title_key(title.name) for title in titles)
    return [
        f"{title.name} ({title.year})" if title.year and times[title_key(title.name)] > 1 else title.name
        for title in titles
    ]


async def by_id(app: App, scope: Scope, game_id: int) -> Title:
    async with app.db.read() as db:
        if own := await shelves.games(db, scope.member_id, only=game_id):
            return Title(game_id, own[0].name, own[0].year, own[0].original_name, own[0].expansion)
        if scope.owned_only:
            raise Refused(Reason.GAME_GONE)
        return (await known_game(db, scope, game_id)).title(game_id)._replace(id=game_id)


async def known_game(db: Connection, scope: Scope, game_id: int, even_hidden: bool = False) -> ClubGames:
    """What the server knows of a game that this member may look at."""
    club = await club_games.load(db, scope.guild_id, [game_id], also=[scope.member_id])
    hidden = club.is_hidden(game_id) and not even_hidden and not club.own_mention(scope.member_id, game_id)
    if hidden or not club.is_known(game_id, scope.member_id):
        raise Refused(Reason.GAME_GONE)
    return club


async def match(app: App, scope: Scope, typed: str) -> TitleMatch:
    """`typed` is a choice from autocomplete, or a title. Two titles are never merged because they are close."""
    prefix, _, number = typed.strip().partition(":")
    if prefix == "id" and number.removeprefix("-").isdecimal() and len(number) < 18:
        return TitleMatch(await by_id(app, scope, int(number)), known=True)
    if not typed.strip():
        raise Refused(Reason.NO_TITLE)
    return (await match_all(app, scope, [clean_title(typed)]))[0]


async def match_all(app: App, scope: Scope, names: Sequence[str], ask: bool = True) -> list[TitleMatch]:
    """Without `ask`, only equal titles are candidates."""
    indexes = await _indexes(app, scope, wait=True) if names else []

    def one(name: str) -> TitleMatch:
        as_typed = at_address(name) or Title(typed_id(name), name)
        exact = _gather(indexes, lambda index: index.exact(name))
        for index in indexes:  # of equal titles, the one nearest to the member is meant
            held = {title.id for title in index.exact(name)}
            nearest = [title for title in exact if title.id in held]
            if len(nearest) == 1:
                return TitleMatch(nearest[0], known=True)
            if nearest:
                return TitleMatch(as_typed, False, exact[:_ASKED])
        return TitleMatch(as_typed, False, _gather(indexes, lambda index: index.close(name))[:_ASKED] if ask else ())

    return await asyncio.to_thread(lambda: [one(name) for name in names])


async def own_game(app: App, member_id: int, typed: str) -> Title:
    """For commands about the member's shelf, where a part of one title is enough."""
    async with app.db.read() as db:
        if not await shelves.has_games(db, member_id):
            raise Refused(Reason.NO_SHELF)
    scope = Scope(member_id, owned_only=True)
    found = await match(app, scope, typed)
    if found.known:
        return found.game
    near = await suggest(app, scope, typed)
    containing = [title for title in near if title_key(typed) in title_key(title.name)]
    if len(containing) == 1:
        return containing[0]
    if near:
        raise Refused(Reason.WHICH_GAME, typed=typed, games=" · ".join(labels(near)[:3]))
    raise Refused(Reason.NO_SUCH_GAME, typed=typed)


def only_one(match: TitleMatch) -> Title:
    """For commands that have no way to ask."""
    if match.known:
        return match.game
    if match.candidates:
        raise Refused(Reason.WHICH_GAME, typed=match.game.name, games=" · ".join(labels(match.candidates)))
    raise Refused(Reason.UNKNOWN_GAME, typed=match.game.name)
