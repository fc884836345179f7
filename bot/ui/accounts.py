"""`/link` and `/approve`."""

from bot.services.accounts import Approval, Wait
from bot.ui.controls import Field, Form, button, control_id
from bot.ui.reply import Reply
from bot.ui.text import ago, escape, person
from friendless.text import count

LINK_FORM = Form(
    "Link BoardGameGeek", control_id("link_typed"), [Field("Your name on BoardGameGeek", "As on your profile")]
)
_MEANWHILE = "`/played` works meanwhile, and `/import` has no line."


def waiting_message(wait: Wait, outlasts_message: bool, by_dm: bool) -> Reply:
    ahead = f"with {count(wait.ahead, 'link')} ahead of yours" if wait.ahead else "and yours is being fetched"
    text = f"⏳ **You are in line for BoardGameGeek**, {ahead}. Expect your shelf {ago(wait.ready_at)}."
    if not outlasts_message:
        return Reply.of(None, f"{text}\nIt will appear here. {_MEANWHILE}")
    if by_dm:
        return Reply.of(None, f"{text}\nIf that is too late for this message, I'll send you one DM. {_MEANWHILE}")
    text += "\nDiscord lets me change this message for only 15 minutes. After that, I'll tell you at your next command."
    return Reply.of(None, f"{text} {_MEANWHILE}", [button("Tell me by DM", "link_dm", style="primary")])


def not_in_line_message() -> Reply:
    return Reply.of(None, "You are no longer in line. If `/friendless` does not show your shelf, `/link` again.")


def withdrawal_message(name: str, withdrawn: bool) -> Reply:
    if not withdrawn:
        return Reply.of(None, f"{person(name)} has no approval here, so nothing was changed.")
    return Reply.of(None, f"{person(name)} is no longer approved here. They keep their shelf, points and badges.")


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
