"""`/link` and `/approve`."""

from bot.services.accounts import Approval
from bot.ui.controls import button
from bot.ui.reply import Reply
from bot.ui.text import escape, person


def queued_message() -> Reply:
    return Reply.of(
        None, "⏳ BoardGameGeek has queued your collection. This can take a minute or two; I'll keep asking."
    )


def approval_message(approval: Approval, member_id: int, name: str) -> Reply:
    if approval.holder and approval.bgg_id:
        holder_id, holder = approval.holder
        text = (
            f"**{person(holder)}** has linked “{escape(approval.account or '')}”. Giving it to **{person(name)}** ends "
            f"that link. {person(holder)} is told, and keeps their shelf, points and badges."
        )
        replace = button("Replace the link", "free_account", member_id, approval.bgg_id, holder_id, style="danger")
        return Reply.of("Someone else has that account", text, [replace, button("Leave it", "dismiss")])
    if approval.account:
        return Reply.of(None, f"{person(name)} is approved here for the BGG account “{escape(approval.account)}”.")
    return Reply.of(None, f"{person(name)} is approved here, for files and for plays logged in Discord.")
