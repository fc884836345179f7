"""Another game, same people."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bot.app import App
from bot.services import search
from bot.services.members import today_for
from bot.services.played.new import NewPlay
from bot.services.played.outcomes import require
from bot.services.reasons import Refused
from bot.services.search import Scope
from friendless.played.changes import Objection
from friendless.played.table import Actor
from friendless.shelf.games import Title
from storage import club_games, played
from storage.played import LoggedPlay

_SAME_SITTING = timedelta(hours=8)  # for so long after a play is logged, the next is taken to be of its day
_RECENT = 12  # of the games on offer


@dataclass(frozen=True)
class NextGame:
    play: LoggedPlay
    day: date
    today: date
    games: Sequence[Title] = ()


async def _after(app: App, actor: Actor, play_id: int) -> NextGame:
    async with app.db.read() as db:
        play = await require(db, play_id)
    table, today = play.table, await today_for(app, actor.member_id, actor.guild_id)
    if table.guild_id != actor.guild_id:
        raise Refused(Objection.OTHER_SERVER)
    if actor.member_id not in table.people and not table.is_organiser(actor):
        raise Refused(Objection.NOT_AT_THAT_PLAY)
    return NextGame(play, table.day if app.now() - table.made_at < _SAME_SITTING else today, today)


async def offer(app: App, actor: Actor, play_id: int) -> NextGame:
    """The same game again, those that the club has played lately, and then the member's own and the club's."""
    after = await _after(app, actor, play_id)
    known = await search.suggest(app, Scope(actor.member_id, actor.guild_id), "")
    async with app.db.read() as db:
        recent = await played.latest_games(db, actor.guild_id, _RECENT) if actor.guild_id else []
        game_ids = [title.id for title in (after.play.table.game, *recent, *known)]
        club = await club_games.load(db, actor.guild_id, game_ids, also=[actor.member_id])
    games: dict[int, Title] = {}
    for game_id in game_ids:
        title = club.title(game_id)
        if club.is_known(game_id, actor.member_id) and not club.is_hidden(game_id) and not title.expansion:
            games.setdefault(title.id, title._replace(id=game_id))
    return NextGame(after.play, after.day, after.today, list(games.values())[: search.CHOICES])


async def new_play(app: App, actor: Actor, play_id: int, origin: str, game: Title) -> NewPlay:
    after = await _after(app, actor, play_id)
    table = after.play.table
    return NewPlay(
        origin=origin,
        guild_id=actor.guild_id,
        logger_id=actor.member_id,
        people=table.people,
        game=game,
        day=after.day,
        today=after.today,
        guests=table.guests,
        organiser=actor.organiser,
    )
