"""`/link`, `/import` and `/approve`: their questions, and what they did."""

from bot.services.accounts import Approval
from bot.services.shelf_updates import UNDO_KEPT, Done, Question, Undone
from bot.ui.controls import Button, button
from bot.ui.reply import Reply
from bot.ui.text import escape, person
from friendless.club.badges import BADGES
from friendless.text import count, listed

HOW_TO_EXPORT = button("How do I export?", "how_to_export")


def export_help_message() -> Reply:
    return (
        Reply.of("Sending me your games", "Save one of these files, then send it with `/import`.")
        .section("BoardGameGeek", "On the website, open your collection and choose **Download board games**.")
        .section("BG Stats", "In the app, open Settings, then Import & export, and export a backup.")
    )


def queued_message() -> Reply:
    return Reply.of(
        None, "⏳ BoardGameGeek has queued your collection. This can take a minute or two; I'll keep asking."
    )


def replace_question(question: Question) -> Reply:
    lost = question.losses
    lines = []
    if lost.link:
        lines.append(f"your link to the BGG account “{escape(lost.link)}”")
    if lost.games:
        lines.append(f"{count(lost.games, 'game')} from your shelf")
    if lost.plays:
        lines.append(count(lost.plays, "play"))
    if lost.points:
        lines.append(f"{lost.points:,.1f} shelf points")
    if lost.badges:
        lines.append(f"{count(len(lost.badges), 'badge')}: {listed([BADGES[key].name for key in lost.badges])}")
    cause = f"Linking “{escape(question.account)}”" if question.account else "This file"
    controls = [
        button("Replace my link" if lost.link else "Replace my shelf", "replace", question.ticket, style="danger"),
        button("Keep what I have", "keep", question.ticket),
    ]
    reply = Reply.of(
        "Is this the right one?", "\n".join([f"{cause} would take away:", *(f"- {line}" for line in lines)]), controls
    )
    return reply.footer(f"Nothing has changed yet. If you go ahead, you can undo it for {UNDO_KEPT.days} days.")


def undo_button(ticket: int, label: str = "Undo") -> Button:
    return button(label, "undo", ticket)


def with_outcome(reply: Reply, done: Done) -> Reply:
    """Add what an import or link did to the report that follows it."""
    if done.jumped:
        reply.section(
            f"Your counts rose by {count(done.jumped, 'play')}",
            "That is a lot since your last import. Are they new plays, or old ones that you filled in? "
            "Until you say, they are old, and earn no points.",
        ).row([button("Old ones", "jump", done.revision, 0), button("New plays", "jump", done.revision, 1)])
    elif done.points > 0.05:
        reply.item(f"🎉 New plays earned you **{done.points:,.1f}** shelf points.")
    if done.ticket:
        reply.controls.append(undo_button(done.ticket))
    return reply


def jump_message(new_plays: bool, points: float) -> Reply:
    if new_plays:
        return Reply.of(None, f"Counted as new plays. They earn **{points:,.1f}** shelf points.")
    return Reply.of(None, "Kept as old plays. They count in your numbers, and earn no points.")


def undone_message(undone: Undone) -> Reply:
    linked = f", linked to the BGG account “{escape(undone.account)}”" if undone.account else ""
    text = f"Undone. Your shelf has {count(undone.games, 'game')}{linked}. Plays that you logged here are untouched."
    return Reply.of(None, text, [undo_button(undone.ticket, "Take that back")])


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
