"""A member's right to see, and to delete, what we hold."""

import base64
import gzip
import json
from typing import Any

from bot.app import App
from bot.services.learning import ask_for_training
from bot.services.reasons import Reason, Refused
from storage import members, privacy

_LARGEST_PLAIN = 8 * 2**20  # Discord takes 10 MiB


async def export(app: App, member_id: int) -> tuple[str, bytes]:
    """A file's name and content."""
    app.limits.files.spend(member_id, app.now())
    async with app.db.read() as db:
        held = await privacy.export(db, member_id)
    if not held:
        raise Refused(Reason.NOTHING_HELD)
    return await app.workers.run(_as_file, held)


def _as_file(held: dict[str, dict[str, Any]]) -> tuple[str, bytes]:
    def plain(value: Any) -> str:
        return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value.isoformat())

    tables = {name: [dict(zip(t["columns"], row, strict=True)) for row in t["rows"]] for name, t in held.items()}
    text = json.dumps(tables, default=plain, ensure_ascii=False, indent=1).encode()
    return ("my-data.json", text) if len(text) <= _LARGEST_PLAIN else ("my-data.json.gz", gzip.compress(text))


async def forget(app: App, member_id: int) -> None:
    """Their own part of the model goes at once; retraining then takes them out of the shared part."""
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        await privacy.forget(db, member_id)
        if member and member.personal_since:
            await ask_for_training(db, app.now())
    await app.db.erase_traces()
    app.wake()
