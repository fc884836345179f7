"""`/game`."""

from bot.ui.reply import Reply
from bot.ui.text import title
from friendless.shelf.games import Game, Marks
from friendless.text import count


def marks_message(game: Game, marks: Marks) -> Reply:
    lines = [
        "**Not counted** in your numbers or on the boards." if game.id in marks.not_counted else "Counted.",
        f"{count(game.plays, 'logged play')}"
        + (", plus one for being **played before logging began**." if game.id in marks.played_before else "."),
    ]
    if game.id in marks.never_nudge:
        lines.append("**Never suggested** in nudges.")
    return (
        Reply(title(game.name))
        .item("\n".join(lines), image=game.image)
        .footer("Marks stay when your shelf is synced or imported again.")
    )
