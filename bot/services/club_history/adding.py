"""Making a matched file the club's history. The cupboard and the titles are everyone's, so an organiser must agree."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from bot.app import App
from bot.services.club_history import answers, files
from bot.services.club_history.files import AT_A_TIME, CLAIMS, CONTENT, HistoryReason
from bot.services.reasons import Reason, Refused
from friendless.club.identity import Mention, Place
from friendless.club_history.overlap import Additions, KnownTable, additions
from friendless.club_history.rows import GroupLog
from friendless.played.table import Actor
from friendless.shelf.games import Game
from storage import club_games, club_history, club_history_tables, guilds
from storage.club_history import Consent, FileState, HistoryFile, Named

MAX_CLUB_TABLES = 50_000
MAX_CLUB_FILES = 500


@dataclass(frozen=True)
class Sent:
    file: HistoryFile | None  # None if it would add nothing
    known: int  # rows that the club has already
    sender_id: int
    asked: Sequence[int] = field(default_factory=list)  # the members who have only now been asked for That's me
    in_the_way: Collection[int] = ()  # they were matched before and are not now, so nobody was added beside them


async def send(app: App, actor: Actor, guild_id: int, log: GroupLog, names: Mapping[int, str]) -> Sent:
    """`names` has the sender's, and that of every member who is matched. It replaces any file of theirs that waits."""
    new = await _additions(app, guild_id, actor.member_id, log)
    if not new:
        return Sent(None, new.known, actor.member_id, in_the_way=new.in_the_way)

    def as_text() -> tuple[str, dict[Named, str]]:
        people = {}
        for member_id in {actor.member_id, *log.claims}:
            claims, sent = log.claims.get(member_id, []), member_id == actor.member_id
            named = Named(member_id, names[member_id], sent, Consent.WAITING.value, len(claims))
            people[named] = CLAIMS.dump_json(claims).decode()
        return CONTENT.dump_json((log.titles, log.rows)).decode(), people

    content, people = await asyncio.to_thread(as_text)
    days = [row.day for row in new.rows.values() or log.rows]
    offer = HistoryFile(0, guild_id, FileState.OFFERED.value, app.now(), len(new.rows), min(days), max(days))
    async with app.db.write() as db:
        await guilds.locked(db, guild_id)
        await files.require_free(db, guild_id, app.now())
        await club_history.forget_offers(db, club_history.of_sender(actor.member_id, guild_id))
        if len(await club_history.of_club(db, guild_id)) >= MAX_CLUB_FILES:
            raise Refused(HistoryReason.TOO_MANY_FILES, limit=MAX_CLUB_FILES)
        offer = await club_history.add(db, offer, content, people)
    if files.organises(actor, offer):
        return await accept(app, actor, offer.file_id)
    return Sent(offer, new.known, actor.member_id, in_the_way=new.in_the_way)


async def accept(app: App, actor: Actor, file_id: int) -> Sent:
    """If it is cut short, it can be done again. The sender's own seats count at once."""
    async with app.db.read() as db:
        if not files.organises(actor, await files.require(db, file_id)):
            raise Refused(Reason.FOR_ORGANISERS)
    async with files.taking_turn(app, file_id) as file:
        sender_id, log = await _offered(app, file)
        new = await _additions(app, file.guild_id, sender_id, log)
        play_ids: dict[int, int] = {}
        rows = iter(sorted(new.rows.items()))
        while some := list(islice(rows, AT_A_TIME)):
            async with app.db.write() as db:
                await files.locked(db, file_id)
                play_ids |= await club_history_tables.add(db, file, some, log.titles, app.now())

        def as_text() -> dict[int, tuple[int, str]]:
            return {who: (len(each), CLAIMS.dump_json(each).decode()) for who, each in new.claims(play_ids).items()}

        claims = await asyncio.to_thread(as_text)
        async with app.db.write() as db:
            await files.locked(db, file_id)
            await club_history.replace_claims(db, file_id, claims)
            await club_history.change(
                db, file_id, state=FileState.ADDED.value, made_at=app.now(), tables=len(new.rows), content=None
            )
            await guilds.note_games_changed(db, file.guild_id)
            file, people = await files.require(db, file_id), await club_history.people(db, file_id)
    named = sorted((each for each in people.values() if each.tables), key=lambda each: -each.tables)
    if any(each.sent for each in named):
        await answers.thats_me(app, sender_id, file_id)
    return Sent(file, new.known, sender_id, [each.member_id for each in named if not each.sent], new.in_the_way)


async def _offered(app: App, file: HistoryFile) -> tuple[int, GroupLog]:
    """With its sender."""
    if file.state != FileState.OFFERED:
        raise Refused(HistoryReason.ADDED_ALREADY if file.state == FileState.ADDED else HistoryReason.GONE)
    async with app.db.read() as db:
        content, claims = await club_history.content(db, file.file_id), await club_history.claims(db, file.file_id)
        senders = [each.member_id for each in (await club_history.people(db, file.file_id)).values() if each.sent]
    if not content or not senders:
        raise Refused(HistoryReason.GONE)
    titles, rows = await asyncio.to_thread(CONTENT.validate_json, content)
    by_member = await asyncio.to_thread(lambda: {who: CLAIMS.validate_json(text) for who, text in claims.items()})
    return senders[0], GroupLog(titles, rows, by_member)


async def _additions(app: App, guild_id: int, sender_id: int, log: GroupLog) -> Additions:
    if not log.rows:
        return Additions()
    days = [row.day for row in log.rows]
    async with app.db.read() as db:
        earlier = {each.batch for each in await club_history.sent_by(db, guild_id, sender_id)}
        unfinished = {each.batch for each in await club_history.of_club(db, guild_id) if each.state != FileState.ADDED}
        known = await club_history_tables.known(db, guild_id, min(days), max(days), earlier, unfinished)
        claims = await club_history.claims_in_club(db, guild_id) if known else []
        offered = [Mention(Game(game_id, title, 0), Place.TABLE) for game_id, title in log.titles.items()]
        game_ids = {*log.titles, *(table.game_id for table in known)}
        club = await club_games.load(db, guild_id, game_ids, offered=offered)
        held = await club_history.tables_in_club(db, guild_id)
    new = await asyncio.to_thread(lambda: additions(log, _with_claims(known, claims), club.id_of))
    if held + len(new.rows) > MAX_CLUB_TABLES:
        raise Refused(HistoryReason.TOO_MANY_TABLES, limit=MAX_CLUB_TABLES)
    return new


def _with_claims(known: Sequence[KnownTable], claims: Sequence[tuple[int, str, str]]) -> list[KnownTable]:
    """Whoever has been asked about a table is not asked again, whatever they answered."""
    people = {table.play_id: dict(table.people) for table in known}
    declined: dict[int, set[int]] = defaultdict(set)
    for member_id, consent, text in claims:
        for claim in CLAIMS.validate_json(text):
            if claim.table in people:
                people[claim.table].setdefault(member_id, (claim.won, claim.score))
                if consent == Consent.NO:
                    declined[claim.table].add(member_id)
    return [each._replace(people=people[each.play_id], declined=frozenset(declined[each.play_id])) for each in known]
