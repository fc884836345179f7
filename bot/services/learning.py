"""Taking in responses, and training the model on them in the background."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from bot.app import App
from bot.services.picks import POPULATION_MODEL, features_of
from bot.services.reasons import Reason, Refused
from friendless.personalise.elements import TITLES, vote
from friendless.personalise.fitting import Fitted, Seen, Trainee, fit
from storage import guilds, jobs, posts, state, tastes
from storage.database import Connection
from storage.jobs import Job, Kind, Reschedule
from storage.posts import Post
from storage.tastes import Learned, Learner, SeenLog

MAP = "model_map"
SOON = timedelta(minutes=10)  # after a response, so that a flurry of them is learned in one go
EVERY = timedelta(hours=12)
CATCH_UP = timedelta(days=28)
LEARNING_KEPT = timedelta(days=730)  # showings and the totals of reactions


async def ask_for_training(db: Connection, when: datetime) -> None:
    await jobs.request(db, [jobs.order(Kind.TRAIN, 0, when)])


async def respond(app: App, member_id: int, showing_id: int, response: int) -> str:
    """More like this, or less. Returns the element's title."""
    async with app.db.write() as db:
        if not await tastes.change_showing(db, member_id, showing_id, response=response):
            raise Refused(Reason.SHOWING_GONE)
        await ask_for_training(db, app.now() + SOON)
        return TITLES.get(await tastes.element_of(db, showing_id) or "", "it")


def recount_order(post: Post, when: datetime) -> dict[str, object]:
    return jobs.order(Kind.REACTIONS, post.post_id, when, guild_id=post.guild_id)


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
            await tastes.log_post_seen(db, post.post_id, post.element, post.made_at, votes, app.now())
            await tastes.set_post_responses(db, post.post_id, votes)
            if votes or post.likes or post.dislikes:
                await ask_for_training(db, app.now() + SOON)


async def retrain(app: App, job: Job) -> Reschedule | None:
    """Train a new model and store it. It uses the log alone, so what was deleted there leaves the model too."""
    read_at = app.now()
    names = list(TITLES)
    async with app.db.read() as db:
        learners = await tastes.learners(db) if app.config.learning == "personal" else []
        log = await tastes.seen_log(db, names) if learners else SeenLog()
    fitted = await _fit(app, names, learners, log, read_at.date()) if log.members else None
    async with app.db.write() as db:
        await tastes.prune(db, read_at - LEARNING_KEPT)
        if fitted:
            await tastes.replace_all(db, [Learned(*each) for each in fitted.members], read_at)
            await state.set_value(db, POPULATION_MODEL, fitted.population)
            await state.set_value(db, MAP, fitted.element_map)
        else:
            await tastes.replace_all(db, [], read_at)
            await state.forget(db, POPULATION_MODEL)
            await state.forget(db, MAP)
    return Reschedule(app.now() + EVERY)


async def _fit(app: App, names: list[str], learners: list[Learner], log: SeenLog, today: date) -> Fitted:
    trainees = await asyncio.to_thread(
        lambda: [Trainee(each.member_id, each.play_days, features_of(each)) for each in learners]
    )
    return await app.trainer.run(fit, names, trainees, Seen(log.members, log.elements, log.responses, log.days), today)
