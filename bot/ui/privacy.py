"""`/privacy` and `/unlink`."""

from bot.ui.controls import button
from bot.ui.help import contact_line
from bot.ui.reply import Reply
from friendless.wording import ngettext, number


def privacy_message(contact: str, keep_server_days: int, backup_days: int) -> Reply:
    reply = (
        Reply.of(
            "What I store, and why",
            "I never read messages. Of a file I keep only what is listed here: no prices, comments or other players.",
            [button("Export my data", "export", style="primary")],
        )
        .section(
            "For your numbers",
            "Your Discord id and the day you last used me; your BGG name, if linked; your owned games with ratings and "
            "marks such as for trade; which games you played on which days, and where each play came from; titles "
            "that you typed; your shelf's figures over time; what your last import replaced, for 30 days; your "
            "settings.",
        )
        .section(
            "For a play logged with /played",
            "The game, the day, and who played and won. With others named, that is posted in the channel. If someone "
            "names you and you do not confirm, you are forgotten after 14 days.",
        )
        .section(
            "For the club",
            "Your display name where you have joined the boards; scores, badges and an organiser's approval; "
            "games that you want to play; challenges; nudges and your answers; your answer and seat for a games night, "
            "for up to six days after it.",
        )
        .section(
            "For personal picks, only if you turn them on",
            "Which boards and badges you were shown, how you responded, and what I learn from that. "
            "Anyone else's reactions are kept as anonymous totals.",
        )
        .section(
            "Deleting it",
            f"`/unlink` deletes all of it at once. A server's data goes {keep_server_days} days after I am removed "
            f"from it.\n\n{contact_line(contact)}",
        )
    )
    return _with_backups(reply, backup_days)


def _with_backups(reply: Reply, days: int) -> Reply:
    if not days:
        return reply
    sentence = ngettext(
        "I make a daily backup, so what you delete stays in one for up to {count} day.",
        "I make a daily backup, so what you delete stays in one for up to {count} days.",
        days,
    )
    return reply.footer(sentence.format(count=number(days)))


def unlink_question() -> Reply:
    return Reply.of(
        "Delete everything I hold on you?",
        "Your shelf, plays, scores, badges, settings and tastes go, in every server. This cannot be undone; "
        "`/privacy` gives you a copy first. Messages that are already posted stay, and BGG is not touched.",
        [button("Delete everything", "unlink", style="danger"), button("Keep it", "dismiss")],
    )


def data_message(name: str, data: bytes) -> Reply:
    return Reply.of(None, "This is everything that I hold on you.").attach(name, data)


def forgotten_message(backup_days: int) -> Reply:
    return _with_backups(Reply.of(None, "Done: I hold nothing on you now. You are welcome back any time."), backup_days)
