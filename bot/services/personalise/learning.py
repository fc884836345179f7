"""Taking in responses, and training the model on them in the background."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.app import App
from bot.services.personalise.picks import POPULATION_MODEL, features_of
from bot.services.reasons import Reason, Refused
from friendless.personalise.elements import TITLES, vote
from friendless.personalise.fitting import Lesson, Seen, Trainee, fit
from friendless.plays.evidence import Source
from storage import guilds, jobs, members, personalise, posts, state
from storage.database import Connection
from storage.jobs import Job, JobKind, Reschedule
from storage.personalise import Learned
from storage.posts import Post

MAP = "model_map"
CHECKPOINT = "model_checkpoint"
# BGG's terms forbid training on its data. These files never come from BGG; an `EARLIER` play may have.
_MEMBERS_OWN = frozenset({Source.LOG, Source.SHEET, Source.BGSPLAY, Source.BG_CATALOG})
SOON = timedelta(minutes=10)  # after a response, so that a flurry of them is learned in one go
EVERY = timedelta(hours=12)
CATCH_UP = timedelta(days=28)
LEARNING_KEPT = timedelta(days=730)  # showings and the totals of reactions


async def ask_for_training(db: Connection, when: datetime) -> None:
    await jobs.request(db, [jobs.order(JobKind.TRAIN, 0, when)])


class Heard(NamedTuple):
    element: str
    more: bool
    undid_pin: bool  # More on what was hidden, or Less on what was pinned
    restored_pin: bool


async def respond(app: App, member_id: int, showing_id: int, response: int, restore_pin: bool = False) -> Heard:
    """More like this, or less. `restore_pin` is for a change of mind, after the other answer undid a pin."""
    more = response > 0
    async with app.db.write() as db:
        await members.get(db, member_id, lock=True)
        element = await personalise.element_of(db, showing_id)
        if not element or not await personalise.change_showing(db, member_id, showing_id, response=response):
            raise Refused(Reason.SHOWING_GONE)
        await personalise.set_press(db, member_id, element, more, app.now())
        undid_pin = not restore_pin and (await personalise.pins(db, member_id)).get(element, more) != more
        if restore_pin:
            await personalise.set_pin(db, member_id, element, more)
        elif undid_pin:
            await personalise.set_pin(db, member_id, element, None)
        await ask_for_training(db, app.now() + SOON)
    return Heard(element, more, undid_pin, restore_pin)


def recount_order(post: Post, when: datetime) -> dict[str, object]:
    return jobs.order(JobKind.REACTIONS, post.post_id, when, guild_id=post.guild_id)


async def record_shared(app: App, guild_id: int, channel_id: int, message_id: int, element: str) -> None:
    now = app.now()
    async with app.db.write() as db:
        await guilds.ensure(db, guild_id)
        await posts.add(
            db,
            guild_id=guild_id,
            channel_id=channel_id,
            message_id=message_id,
            element=element,
            made_at=now,
            attempted_at=now,
        )
    await reactions_changed(app, message_id)


async def reactions_changed(app: App, message_id: int) -> None:
    """Every kind of event leads to one recount, which also heals whatever was missed."""
    if app.config.learning == "off":
        return
    async with app.db.read() as db:
        post = await posts.get(db, message_id=message_id)
    if post and post.element:
        async with app.db.write() as db:
            await jobs.request(db, [recount_order(post, app.now())])
        app.wake()


async def catch_up(app: App, shards: jobs.Shards) -> None:
    """Discord replays no reactions from before a restart."""
    now = app.now()
    async with app.db.write() as db:
        await ask_for_training(db, now)
        if app.config.learning != "off":
            recent = [post for post in await posts.sent_since(db, now - CATCH_UP) if shards.own(post.guild_id)]
            await jobs.request(db, ({**recount_order(post, now), "priority": 2} for post in recent))


async def record_reactions(app: App, post: Post, reactions: Mapping[int, Sequence[str]]) -> None:
    """`reactions` is everything now on the message, by person. Only totals are kept of those without personal picks."""
    votes = {member_id: vote(emoji) for member_id, emoji in reactions.items()}
    likes, dislikes = (sum(each == side for each in votes.values()) for side in (1, -1))
    async with app.db.write() as db:
        await posts.change(db, post.post_id, likes=likes, dislikes=dislikes)
        if app.config.learning == "personal" and post.element:
            await personalise.log_post_seen(db, post.post_id, post.element, post.made_at, votes, app.now())
            await personalise.set_post_responses(db, post.post_id, votes)
            if votes or post.likes or post.dislikes:
                await ask_for_training(db, app.now() + SOON)


async def retrain(app: App, job: Job) -> Reschedule | None:
    """Train a new model and store it. Once anyone has erased their log, `fit` starts again from what is left."""
    read_at = app.now()
    async with app.db.read() as db:
        lesson = await read_lesson(app, db) if app.config.learning == "personal" else None
        checkpoint = await state.get(db, CHECKPOINT) or b""
    fitted = await app.trainer.run(fit, lesson, checkpoint) if lesson else None
    async with app.db.write() as db:
        await personalise.prune(db, read_at - LEARNING_KEPT)
        if fitted:
            await personalise.replace_all(db, [Learned(*each) for each in fitted.members], read_at)
            await state.set_value(db, POPULATION_MODEL, fitted.population)
            await state.set_value(db, MAP, fitted.element_map)
            await state.set_value(db, CHECKPOINT, fitted.checkpoint)
        else:
            await personalise.replace_all(db, [], read_at)
            for name in (POPULATION_MODEL, MAP, CHECKPOINT):
                await state.forget(db, name)
    return Reschedule(app.now() + EVERY)


async def read_lesson(app: App, db: Connection) -> Lesson | None:
    """None while there is nothing to learn from."""
    names, learners = list(TITLES), await personalise.learners(db)
    logs = [await personalise.seen_log(db, names), await personalise.answer_log(db, names)]
    if not learners or not any(log.members for log in logs):
        return None
    sources = sorted(Source if app.config.learn_from_bgg_plays else _MEMBERS_OWN)
    days = await personalise.play_days(db, sources)
    trainees = await asyncio.to_thread(
        lambda: [
            Trainee(each.member_id, days.get(each.member_id, b""), features_of(each), each.personal_since.timestamp())
            for each in learners
        ]
    )
    seen, answers = (Seen(log.members, log.elements, log.responses, log.days) for log in logs)
    return Lesson(names, trainees, seen, answers, app.now().date(), [source.value for source in sources])
