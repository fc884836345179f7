"""A member's right to see, and to delete, what we hold."""

from bot.app import App
from bot.services.personalise.learning import ask_for_training
from bot.services.reasons import Reason, Refused
from bot.sources.files.attachments import data_file
from storage import members, privacy
from storage import night as nights


async def export(app: App, member_id: int) -> tuple[str, bytes]:
    """A file's name and content."""
    app.limits.files.spend(member_id, app.now())
    async with app.db.read() as db:
        held = await privacy.export(db, member_id)
    if not held:
        raise Refused(Reason.NOTHING_HELD)
    return await app.workers.run(data_file, held)


async def forget(app: App, member_id: int) -> None:
    """Their own part of the model goes at once; retraining then takes them out of the shared part."""
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        await nights.note_departure(db, member_id, app.now())
        await privacy.forget(db, member_id)
        if member and member.personal_since:
            await ask_for_training(db, app.now())
    app.held_files.drop(member_id)
    await app.db.erase_traces()
    app.wake()
