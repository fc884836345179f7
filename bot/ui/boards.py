"""`/leaderboard`."""

from collections.abc import Sequence

from bot.services.boards import Leaderboard, PastWinners
from bot.ui.controls import Option, button, feedback, menu, pager
from bot.ui.highlights import board_line, top_lines, winners_line, you
from bot.ui.next_steps import join_button
from bot.ui.reply import Reply
from friendless.club.boards import BOARDS, LEAD, Board, podium
from friendless.plays.ledger import points
from friendless.wording import N_, gettext, month_and_year, percent

# Commands and buttons carry these keys, so none may change.
SPAN_NAMES = {
    "week": N_("This week"),
    "last week": N_("Last week"),
    "month": N_("This month"),
    "last month": N_("Last month"),
    "year": N_("This year"),
}
_HEADINGS = {
    "week": N_("{leaderboard}, this week"),
    "last week": N_("{leaderboard}, last week"),
    "month": N_("{leaderboard}, this month"),
    "last month": N_("{leaderboard}, last month"),
    "year": N_("{leaderboard}, this year"),
}


def board_message(heading: str, board: Board, lines: Sequence[str], has_bgg_data: bool) -> Reply:
    reply = Reply.of(heading, "\n".join([f"*{gettext(board.blurb)}*", "", *lines]))
    if board.key in (LEAD, "cfm"):
        same_rate = gettext("Here, each play of a game counts {share} less than the one before, for everyone alike.")
        reply.footer(same_rate.format(share=percent(1 - points(1) / points(0))))
    return reply.credit_bgg() if has_bgg_data else reply


def _frame(found: Leaderboard, lines: Sequence[str]) -> Reply:
    board, heading = found.board, gettext(found.board.title)
    if not found.page.items:
        is_open = board.whole_shelf or found.period.running
        nobody = gettext("Nobody is on this leaderboard yet.") if is_open else gettext("Nobody scored in that time.")
        lines = [nobody, *lines]
    if not board.whole_shelf:
        heading = gettext(_HEADINGS[found.span]).format(leaderboard=heading)
    return board_message(heading, board, lines, found.has_bgg_data)


def _scope(found: Leaderboard) -> str:
    if found.board.whole_shelf:
        return gettext("The upper half as of today, among those who let clubmates see their numbers in `/settings`")
    return str(found.period)


def leaderboard_message(found: Leaderboard, showing_id: int | None) -> Reply:
    board, page, medallists = found.board, found.page, podium(found.rows)
    lines = [board_line(board, row, medallists, row.member_id == found.viewer_id) for row in page.items]
    if found.viewer_id not in [row.member_id for row in page.items]:
        lines += ["", _own_line(found)]
    reply = _frame(found, lines)
    choices = [Option(gettext(each.title), key, each is board) for key, each in BOARDS.items()]
    reply.controls = [menu(gettext("Which leaderboard"), choices, "board_menu", found.span)]
    if not board.whole_shelf:
        spans = [Option(gettext(name), span, span == found.span) for span, name in SPAN_NAMES.items()]
        reply.controls.append(menu(gettext("Which week, month or year"), spans, "board_span", board.key))
    reply.controls += pager(page, "board_page", board.key, found.span)
    if not (found.on_boards or found.awaits_proof):
        reply.controls.append(join_button())
    reply.controls += [*feedback(showing_id), button(gettext("Past winners"), "winners", 1)]
    if page.items:
        # Translators: a button that posts what the reader is looking at in the channel
        reply.controls.append(button(gettext("Share"), "board_share", board.key, found.span))
    return reply.footer(_scope(found)).page_footer(page).fold_buttons()


def shared_message(found: Leaderboard) -> Reply:
    """With nothing that is the sharer's alone, and a button that works for every reader."""
    reply = _frame(found, top_lines(found.board, found.rows, 10))
    # Translators: a button that shows the reader their own place on a leaderboard
    reply.controls = [button(gettext("Where am I?"), "board_open", found.board.key, found.span)]
    return reply.footer(_scope(found))


def posted_message(key: str, span: str) -> Reply:
    back = button(gettext("Back to the leaderboard"), "board_page", key, span, 1)
    return Reply.of(None, gettext("Posted in the channel."), [back])


def winners_message(found: PastWinners) -> Reply:
    lines = [f"**{month_and_year(month)}** · {winners_line(rows)}" for month, rows in found.page.items]
    text = "\n".join(lines) or gettext("No month has been won yet. The most shelf points in a month win it.")
    controls = [*pager(found.page, "winners"), button(gettext("This month"), "board_page", LEAD, "month", 1)]
    reply = Reply.of(gettext("Winners of the month"), text, controls)
    reply.footer(gettext("If more than three people tie, nobody wins."))
    return reply.credit_bgg() if found.has_bgg_data else reply


def _own_line(found: Leaderboard) -> str:
    if found.own:
        return board_line(found.board, found.own._replace(name=you()), podium(found.rows), highlight=True)
    if found.awaits_proof:
        return gettext("You have joined, but this server asks for proof first. `/settings` says what to do.")
    if not found.on_boards:
        return gettext("You are not on this server's leaderboards.")
    if found.own_score is None:
        return gettext("Your shelf does not qualify for this leaderboard yet.")
    # Translators: in brackets after the reader's own score
    unlisted = gettext("only you see this")
    return f"**{you()}** · {found.board.format(found.own_score)} ({unlisted})"
