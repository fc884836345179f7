"""All that an import, a link or an edit can change about a member: reading it, and storing what differs."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.services import ledger
from bot.services.links import Link
from bot.services.reasons import Reason, Refused
from friendless.plays import aliases as aliasing
from friendless.plays import updates
from friendless.plays.aliases import Aliases
from friendless.plays.record import Record
from friendless.plays.updates import Update
from friendless.shelf.games import MAX_ADDED, MAX_GAMES, MAX_PLAYS, Game, Title
from storage import members, played, plays, wishes
from storage import shelf as shelves
from storage.database import Connection


@dataclass(frozen=True)
class ShelfState:
    record: Record
    aliases: Aliases
    names: Mapping[int, str]  # of games that are not on the shelf
    link: Link
    wanted: Sequence[Title]  # as the shelf's source says
    removed: Mapping[int, Game]  # as each was when it was taken off the shelf

    def matched(self, update: Update, known: Sequence[Title] = (), same: Aliases | None = None) -> "ShelfState":
        """Once the typed games here and in the update are what they turn out to be. The member's own come first."""
        typed = aliasing.typed_games(self.record) | update.typed_games.keys()
        own = [*self.record.evidence.games, *update.named, *(Title(*entry) for entry in self.names.items())]
        found = aliasing.matches(typed, [*own, *known]) | aliasing.matches(typed, own)
        aliases = aliasing.without_chains({**found, **(same or {}), **self.aliases})
        return replace(
            self,
            record=aliasing.rename_record(self.record, aliases),
            aliases=aliases,
            names={game_id: name for game_id, name in self.names.items() if game_id not in aliases},
        )

    def in_own_terms(self, update: Update, known: Sequence[Title] = ()) -> Update:
        """A game that is added by its title takes its proper name. One that was removed comes back as it was."""
        titles = {title.id: title for title in known}

        def filled(game: Game) -> Game:
            if game.id in self.removed and game.id in self.record.marks.removed:
                return self.removed[game.id]
            if title := titles.get(game.id):
                return game._replace(name=title.name, year=title.year, expansion=title.expansion)
            return game

        renamed = update.renamed(self.aliases)
        return replace(renamed, added=tuple(map(filled, renamed.added)))

    def after(self, update: Update, now: datetime) -> "ShelfState":
        record, snapshot = updates.apply(self.record, update, now), update.snapshot
        return replace(
            self.with_record(record, {game.id: game.name for game in update.named}),
            wanted=snapshot.shelf.wanted if snapshot and snapshot.shelf.counts_known else self.wanted,
        )

    def with_record(self, record: Record, names: Mapping[int, str]) -> "ShelfState":
        """Each game that the record needs a name for keeps the one that it had, or takes one of `names`."""
        unowned = aliasing.games_in(record) - {game.id for game in record.ledger.games}
        known = {**names, **self.names, **{game.id: game.name for game in self.record.ledger.games}}
        needed = {game_id: known[game_id] for game_id in unowned if game_id in known}
        return replace(self, record=record, names={**self.names, **needed})

    def check_limits(self) -> None:
        """For all sources together, since each file is checked only by itself."""
        if len(self.record.evidence.reports) > MAX_PLAYS:
            raise Refused(Reason.TOO_MANY_PLAYS, limit=MAX_PLAYS)
        if len(self.record.marks.added) > MAX_ADDED:
            raise Refused(Reason.TOO_MANY_ADDED, limit=MAX_ADDED)
        if len(self.record.ledger.games) > MAX_GAMES:
            raise Refused(Reason.TOO_MANY_GAMES, limit=MAX_GAMES)


async def read(db: Connection, member: members.Member) -> ShelfState:
    member_id = member.member_id
    return ShelfState(
        record=await plays.record_to_change(db, member),
        aliases=await shelves.aliases(db, member_id),
        names={title.id: title.name for title in await shelves.other_titles(db, member_id)},
        link=Link.of(member),
        wanted=await shelves.wanted_by_source(db, member_id),
        removed=await shelves.removed_games(db, member_id),
    )


@dataclass(frozen=True)
class StateChange:
    """What differs between two states, but for the link."""

    rows: ledger.Change
    matched: Aliases
    unmatched: Sequence[int]  # typed games that are their own again
    moved: Mapping[int, int]  # an id that goes with its match: the one that takes its place
    logged_as: Mapping[int, int]  # a logged play: its game now
    named: Mapping[int, str]
    forgotten: Sequence[int]  # games whose names go
    wanted: Sequence[Title] | None  # None if they are the same

    @classmethod
    def between(cls, old: ShelfState, new: ShelfState) -> "StateChange":
        held, before = aliasing.games_in(new.record), updates.logged_games(old.record)
        targets = {was: new.aliases.get(typed, typed) for typed, was in old.aliases.items()}
        leaving = {game.id for game in old.record.ledger.games} - held
        return cls(
            rows=ledger.Change.between(old.record, new.record),
            matched=dict(new.aliases.items() - old.aliases.items()),
            unmatched=list(old.aliases.keys() - new.aliases.keys()),
            moved={was: target for was, target in targets.items() if was not in held and target in held},
            logged_as=dict(updates.logged_games(new.record).items() - before.items()),
            named=dict(new.names.items() - old.names.items()),
            forgotten=list((old.names.keys() | leaving) - new.names.keys()),
            wanted=None if set(new.wanted) == set(old.wanted) else new.wanted,
        )

    async def write(self, db: Connection, member: members.Member, now: datetime) -> None:
        """Call with the member locked."""
        member_id = member.member_id
        await shelves.drop_aliases(db, member_id, self.unmatched)
        await shelves.move_games(db, member_id, self.moved)
        await shelves.save_aliases(db, member_id, self.matched)
        await played.set_own_games(db, member_id, self.logged_as)
        await self.rows.write(db, member, now)
        await shelves.forget_names(db, member_id, self.forgotten)
        await shelves.remember_names(db, member_id, self.named)
        if self.wanted is not None:
            await wishes.replace_from_source(db, member_id, self.wanted)


async def save(db: Connection, member: members.Member, old: ShelfState, new: ShelfState, now: datetime) -> None:
    """Call with the member locked."""
    new.check_limits()
    await (await asyncio.to_thread(StateChange.between, old, new)).write(db, member, now)
