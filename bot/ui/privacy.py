"""`/privacy` and `/unlink`."""

from bot.ui.controls import button
from bot.ui.help import contact_line
from bot.ui.reply import Reply
from friendless.wording import gettext, ngettext, number


def privacy_message(contact: str, keep_server_days: int, backup_days: int) -> Reply:
    deleting = ngettext(
        "`/unlink` deletes all of it at once. A server's data goes {count} day after I am removed from it.",
        "`/unlink` deletes all of it at once. A server's data goes {count} days after I am removed from it.",
        keep_server_days,
    ).format(count=number(keep_server_days))
    reply = (
        Reply.of(
            gettext("What I store, and why"),
            gettext(
                "I never read messages. Of a file I keep only what is listed here: no prices, comments or other "
                "players."
            ),
            [button(gettext("Export my data"), "export", style="primary")],
        )
        .section(
            gettext("For your numbers"),
            gettext(
                "Your Discord id and the day you last used me; your BGG name, if linked; your owned games with ratings "
                "and marks such as for trade; which games you played on which days, and where each play came from; "
                "titles that you typed; your shelf's figures over time; what your last import replaced, for 30 days."
            ),
        )
        .section(
            gettext("For my replies and DMs"),
            gettext(
                "Your settings, with any language that you chose; your Discord language when you last used me; "
                "whether I have explained points and badges to you."
            ),
        )
        .section(
            gettext("For a play logged with /played"),
            gettext(
                "The game, the day, and who played and won. With others named, that is posted in the channel. If "
                "someone names you and you do not confirm, you are forgotten after 14 days."
            ),
        )
        .section(
            gettext("For the club"),
            gettext(
                "Your display name where you have joined the leaderboards; scores, badges and an organiser's approval; "
                "games that you want to play; challenges; my suggestions and your answers; your answer and seat for a "
                "games night, for up to six days after it."
            ),
        )
        .section(
            gettext("For personal picks, only if you turn them on"),
            gettext(
                "Which leaderboards and badges you were shown, how you responded, and what I learn from that. "
                "Anyone else's reactions are kept as anonymous totals."
            ),
        )
        .section(gettext("Deleting it"), f"{deleting}\n\n{contact_line(contact)}")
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
        gettext("Delete everything I hold on you?"),
        gettext(
            "Your shelf, plays, scores, badges, settings and tastes go, in every server. This cannot be undone; "
            "`/privacy` gives you a copy first. Messages that are already posted stay, and BGG is not touched."
        ),
        # Translators: "Keep it" keeps all of the member's data
        [button(gettext("Delete everything"), "unlink", style="danger"), button(gettext("Keep it"), "dismiss")],
    )


def data_message(name: str, data: bytes) -> Reply:
    return Reply.of(None, gettext("This is everything that I hold on you.")).attach(name, data)


def forgotten_message(backup_days: int) -> Reply:
    done = Reply.of(None, gettext("Done: I hold nothing on you now. You are welcome back any time."))
    return _with_backups(done, backup_days)
