"""Edit details: what a club says about a game. It is a statement that can be taken back, and changes no shelf."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import Enum, auto

from bot.app import App
from bot.services import search
from bot.services.reasons import Refused
from bot.services.search import Scope
from bot.sources.files import spans
from friendless.club.editing import FACTS, Editor, joined_titles, may_change, proper_title
from friendless.club.games import ClubGames, Detail, Edit
from friendless.shelf.games import Game, Title, clean_title
from friendless.shelf.titles import is_bgg
from storage import club_games, game_edits, guilds, played_posts
from storage.database import Connection
from storage.night import ask_to_redraw_all

MOST_MINUTES = 10_000


class EditReason(Enum):
    JOIN_FIRST = auto()
    AWAITS_PROOF = auto()
    NOT_YOURS = auto()
    BAD_PLAYERS = auto()
    BAD_MINUTES = auto()
    ITSELF = auto()
    TWO_BGG_GAMES = auto()
    EXPANDS_IT = auto()
    NAME_TAKEN = auto()


@dataclass(frozen=True)
class Asker:
    member_id: int
    guild_id: int
    organiser: bool

    @property
    def scope(self) -> Scope:
        return Scope(self.member_id, self.guild_id)


@dataclass(frozen=True)
class Details:
    game: Game
    expands: Sequence[str]
    joined: Sequence[Title]  # titles that are taken for this game, and could be parted from it
    joined_to: str
    is_hidden: bool
    open: frozenset[Detail]  # to this member
    can_reset: bool


async def _look(db: Connection, asker: Asker, game_id: int) -> tuple[ClubGames, Editor]:
    club = await search.known_game(db, asker.scope, game_id, even_hidden=asker.organiser)
    on_boards = (await guilds.joined_by(db, asker.member_id)).get(asker.guild_id)
    if not on_boards and not asker.organiser:
        raise Refused(EditReason.JOIN_FIRST if on_boards is None else EditReason.AWAITS_PROOF)
    return club, Editor(asker.member_id, asker.organiser)


def _resettable(club: ClubGames, game_id: int, editor: Editor) -> list[Detail]:
    return [
        each for each in (*FACTS, Detail.NAME) if club.edit(game_id, each) and may_change(club, game_id, each, editor)
    ]


async def details(app: App, asker: Asker, game_id: int) -> Details:
    async with app.db.read() as db:
        club, editor = await _look(db, asker, game_id)
        bases = await club_games.load(db, asker.guild_id, club.expands(game_id))
    hidden = club.is_hidden(game_id)
    return Details(
        game=club.game(game_id)._replace(name=club.given_name(game_id)) if hidden else club.game(game_id),
        expands=[bases.name(each) for each in club.expands(game_id) if bases.is_known(each)],
        joined=joined_titles(club, game_id),
        joined_to=proper_title(club, game_id),
        is_hidden=hidden,
        open=frozenset(detail for detail in Detail if may_change(club, game_id, detail, editor)),
        can_reset=bool(_resettable(club, game_id, editor)),
    )


@asynccontextmanager
async def _editing(app: App, asker: Asker, game_id: int) -> AsyncIterator[tuple[Connection, ClubGames, Editor]]:
    async with app.db.write() as db:
        await guilds.locked(db, asker.guild_id)
        club, editor = await _look(db, asker, game_id)
        yield db, club, editor
        edited = await club_games.load(db, asker.guild_id, [game_id], also=[asker.member_id])
        if edited.name(game_id) != club.name(game_id):
            await played_posts.have_follow_name(db, asker.guild_id, club.ids_of(game_id), app.now())
    app.wake()


async def _say(app: App, asker: Asker, game_id: int, said: Mapping[Detail, object]) -> None:
    """All of it or none. It is kept under the game's typed title too, in case the last copy with BGG's id leaves."""
    async with _editing(app, asker, game_id) as (db, club, editor):
        club_id, identities = club.id_of(game_id), club.identities
        own_ids = {identities.title_of(each) for each in club.ids_of(club_id) if identities.by_title(each) == club_id}
        author = None if asker.organiser else asker.member_id
        for detail, value in said.items():
            if not may_change(club, game_id, detail, editor):
                raise Refused(EditReason.NOT_YOURS)
            edits = [Edit(each, detail, value, author, app.now()) for each in own_ids]
            await game_edits.replace(db, asker.guild_id, detail, club.edited_ids(game_id) | own_ids, edits)
        await ask_to_redraw_all(db, asker.guild_id, app.now())
    app.wake()


async def set_box(app: App, asker: Asker, game_id: int, players: str, minutes: str) -> None:
    """Each as it was typed. One that is blank stays as it is."""
    said: dict[Detail, object] = {}
    if players.strip():
        said[Detail.PLAYERS] = counts = spans.players(players)
        if not any(counts):
            raise Refused(EditReason.BAD_PLAYERS, typed=players)
    if minutes.strip():
        said[Detail.MINUTES] = length = spans.minutes(minutes)
        if not length or length > MOST_MINUTES:
            raise Refused(EditReason.BAD_MINUTES, typed=minutes)
    await _say(app, asker, game_id, said)


async def set_base_game(app: App, asker: Asker, game_id: int, base_id: int | None) -> None:
    """None says that it stands alone."""
    if base_id:
        async with app.db.read() as db:
            club = await search.known_game(db, asker.scope, base_id)
        if game_id in club.ids_of(base_id):
            raise Refused(EditReason.ITSELF)
        if game_id in club.expands(base_id):
            raise Refused(EditReason.EXPANDS_IT, game=club.name(base_id))
    await _say(app, asker, game_id, {Detail.EXPANDS: base_id})


async def rename(app: App, asker: Asker, game_id: int, name: str) -> None:
    if name.strip():
        other_id = (await search.match(app, asker.scope, clean_title(name))).game.id
        async with app.db.read() as db:
            club = await club_games.load(db, asker.guild_id, [game_id, other_id])
        if club.id_of(other_id) != club.id_of(game_id) and any(each.is_public for each in club.mentions(other_id)):
            raise Refused(EditReason.NAME_TAKEN, game=clean_title(name))
        await _say(app, asker, game_id, {Detail.NAME: clean_title(name)})
    else:
        await take_back(app, asker, game_id, [Detail.NAME])


async def hide(app: App, asker: Asker, game_id: int) -> None:
    await _say(app, asker, game_id, {Detail.HIDDEN: True})


async def take_back(app: App, asker: Asker, game_id: int, which: Sequence[Detail] | None = None) -> None:
    """These details or, with none named, every fact and name that this member may change."""
    async with _editing(app, asker, game_id) as (db, club, editor):
        for detail in which or _resettable(club, game_id, editor):
            if not may_change(club, game_id, detail, editor):
                raise Refused(EditReason.NOT_YOURS)
            await game_edits.replace(db, asker.guild_id, detail, club.edited_ids(game_id), [])


async def join(app: App, asker: Asker, game_id: int, other_id: int) -> None:
    async with _editing(app, asker, game_id) as (db, _, editor):
        await search.known_game(db, asker.scope, other_id, even_hidden=True)
        club = await club_games.load(db, asker.guild_id, [game_id, other_id], also=[asker.member_id])
        typed, real = sorted([club.id_of(game_id), club.id_of(other_id)], key=is_bgg)
        if not may_change(club, game_id, Detail.SAME_AS, editor):
            raise Refused(EditReason.NOT_YOURS)
        if typed == real:
            raise Refused(EditReason.ITSELF)
        if is_bgg(typed):
            raise Refused(EditReason.TWO_BGG_GAMES)
        await _same_as(app, db, asker, typed, real)


async def part(app: App, asker: Asker, game_id: int, title_id: int) -> None:
    """A title that is taken for this game, by the club's word or by its spelling, is a game of its own."""
    async with _editing(app, asker, game_id) as (db, club, editor):
        if not may_change(club, game_id, Detail.SAME_AS, editor):
            raise Refused(EditReason.NOT_YOURS)
        if title_id in {each.id for each in joined_titles(club, game_id)}:
            await _same_as(app, db, asker, title_id, title_id)


async def _same_as(app: App, db: Connection, asker: Asker, title_id: int, game_id: int) -> None:
    edit = Edit(title_id, Detail.SAME_AS, game_id, None, app.now())
    await game_edits.replace(db, asker.guild_id, Detail.SAME_AS, [title_id], [edit])
