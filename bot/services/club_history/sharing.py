"""A play that is shared from BG Stats is logged as `/played` would log it, with its points and its post."""

from collections.abc import Mapping
from itertools import islice

from bot.app import App
from bot.services import played
from bot.services.club_history.files import HistoryReason
from bot.services.members import today_for
from bot.services.played import NewPlay, Outcome
from bot.services.reasons import Refused
from friendless.club_history.rows import GroupLog, result_of
from friendless.played.table import MAX_PEOPLE, Actor
from friendless.shelf.games import Title


async def log_shared(app: App, actor: Actor, log: GroupLog, names: Mapping[int, str]) -> list[Outcome]:
    """A play keeps its id whoever shares it, so it is logged once."""
    at_each_row = log.at_each_row()
    if not all(actor.member_id in claims or (claims and actor.organiser) for claims in at_each_row):
        raise Refused(HistoryReason.NOT_AT_THE_TABLE)
    today, outcomes = await today_for(app, actor.member_id, actor.guild_id), []
    for row, play_id, everyone in zip(log.rows, log.play_ids, at_each_row, strict=True):
        sender_first = sorted(everyone.items(), key=lambda pair: pair[0] != actor.member_id)
        claims = dict(islice(sender_first, MAX_PEOPLE))
        new = NewPlay(
            origin=f"shared:{actor.guild_id}:{play_id}",
            guild_id=actor.guild_id,
            logger_id=actor.member_id,
            people={member_id: names[member_id] for member_id in claims},
            game=Title(row.game_id, log.titles[row.game_id]),
            day=row.day,
            today=today,
            times=row.times,
            guests=row.size - len(claims),
            result=result_of(row, claims),
            organiser=actor.organiser,
        )
        outcomes.append(await played.log_play(app, new))
    return outcomes
