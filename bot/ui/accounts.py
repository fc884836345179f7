"""`/link` and `/approve`."""

from bot.services.accounts import Approval, Wait
from bot.ui.controls import Field, Form, button, control_id
from bot.ui.reply import Reply
from bot.ui.text import ago, escape, person
from friendless.wording import gettext, ngettext, number


def link_form() -> Form:
    # Translators: a form's label, of at most 45 characters, and the hint in its box
    name = Field(gettext("Your name on BoardGameGeek"), gettext("As on your profile"))
    return Form(gettext("Link BoardGameGeek"), control_id("link_typed"), [name])


def waiting_message(wait: Wait, outlasts_message: bool, by_dm: bool) -> Reply:
    if wait.ahead:
        place = ngettext(
            "⏳ **You are in line for BoardGameGeek**, with {count} person ahead of you.",
            "⏳ **You are in line for BoardGameGeek**, with {count} people ahead of you.",
            wait.ahead,
        ).format(count=number(wait.ahead))
    else:
        place = gettext("⏳ **You are in line for BoardGameGeek**, and yours is being fetched.")
    # Translators: Discord shows {time} as "in 5 minutes"
    expected = gettext("Expect your shelf {time}.").format(time=ago(wait.ready_at))
    controls = []
    if not outlasts_message:
        where = gettext("It will appear here.")
    elif by_dm:
        where = gettext("If that is too late for this message, I'll send you one DM.")
    else:
        where = gettext(
            "Discord lets me change this message for only 15 minutes. After that, I'll tell you at your next command."
        )
        controls.append(button(gettext("Tell me by DM"), "link_dm", style="primary"))
    meanwhile = gettext("`/played` works meanwhile, and `/import` needs no waiting.")
    return Reply.of(None, f"{place} {expected}\n{where} {meanwhile}", controls)


def not_in_line_message() -> Reply:
    return Reply.of(
        None, gettext("You are no longer in line. If `/friendless` does not show your shelf, `/link` again.")
    )


def withdrawal_message(name: str, withdrawn: bool) -> Reply:
    if withdrawn:
        text = gettext("{name} is no longer approved here. They keep their shelf, points and badges.")
    else:
        text = gettext("{name} has no approval here, so nothing was changed.")
    return Reply.of(None, text.format(name=person(name)))


def queued_message() -> Reply:
    return Reply.of(
        None, gettext("⏳ BoardGameGeek has queued your collection. This can take a minute or two; I'll keep asking.")
    )


def approval_message(approval: Approval, member_id: int, name: str) -> Reply:
    account = escape(approval.account or "")
    if approval.holder and approval.bgg_id:
        holder_id, holder = approval.holder
        text = gettext(
            "**{holder}** has linked “{account}”. Giving it to **{name}** ends that link. {holder} is told, and keeps "
            "their shelf, points and badges."
        ).format(holder=person(holder), account=account, name=person(name))
        controls = [
            button(gettext("Replace the link"), "free_account", member_id, approval.bgg_id, holder_id, style="danger"),
            button(gettext("Cancel"), "dismiss"),
        ]
        return Reply.of(gettext("Someone else has that account"), text, controls)
    if account:
        text = gettext("{name} is approved here for the BGG account “{account}”.")
    else:
        text = gettext("{name} is approved here, for files and for plays logged in Discord.")
    return Reply.of(None, text.format(name=person(name), account=account))
