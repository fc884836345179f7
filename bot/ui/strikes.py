"""`/plays member`, for organisers."""

from bot.services.strikes import FromElsewhere
from bot.ui.controls import button, pager
from bot.ui.played import summary
from bot.ui.reply import Reply
from bot.ui.text import bold_title
from friendless.paging import Page
from friendless.wording import and_list, day_name, gettext, ngettext, number
from storage.played import LoggedPlay


def strike_message(page: Page[LoggedPlay | FromElsewhere], member_id: int) -> Reply:
    if not page.items:
        return Reply.of(None, gettext("No play of theirs counts in this server."))
    reply = Reply(gettext("Their plays in this server"), controls=pager(page, "strike_page", member_id))
    for row in page.items:
        if isinstance(row, LoggedPlay):
            text, is_struck, action, which = summary(row.table), row.table.struck, "strike", [row.play_id]
        else:
            text, is_struck, action = _from_elsewhere(row), row.struck, "strike_elsewhere"
            which = [row.day.toordinal(), row.game_ids[0] if len(row.game_ids) == 1 else 0]
        if is_struck:
            # Translators: a button that makes a struck play count again
            reply.item(f"~~{text}~~", button(gettext("Restore"), action, member_id, page.number, *which, 0))
        else:
            # Translators: a button by which an organiser strikes a play from the record
            reply.item(text, button(gettext("Strike"), action, member_id, page.number, *which, 1, style="danger"))
    return reply.page_footer(page).footer(
        gettext(
            "A struck play that was logged here counts for none of its players. One from elsewhere leaves only this "
            "server's leaderboards and posts. Weeks that are already posted stay as they are."
        )
    )


def _from_elsewhere(row: FromElsewhere) -> str:
    games = [bold_title(title) for title in row.titles]
    if more := len(row.game_ids) - len(games):
        games.append(ngettext("{count} other game", "{count} other games", more).format(count=number(more)))
    return gettext("{games} on {day}, from elsewhere.").format(games=and_list(games), day=day_name(row.day))
