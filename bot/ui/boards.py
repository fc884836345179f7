"""`/leaderboard`."""

from collections.abc import Sequence
from datetime import date

from bot.services.boards import SPANS, Leaderboard
from bot.ui.controls import Option, button, feedback, menu, pager
from bot.ui.highlights import board_line, top_lines, winners_line
from bot.ui.reply import Reply
from friendless.club.boards import BOARDS, LEAD, Board, BoardRow
from friendless.paging import Page

_SAME_RATE = (
    "Boards use the standard rate, 0.3, whatever your own setting: each play is worth 26% less than the one before."
)


def rate_note(reply: Reply, board: Board) -> Reply:
    return reply.footer(_SAME_RATE) if board.key in (LEAD, "cfm") else reply


def _span_words(span: str) -> str:
    return span if span.startswith("last") else f"this {span}"


def _frame(found: Leaderboard, lines: Sequence[str]) -> Reply:
    board, when = found.board, _span_words(found.span)
    if not found.page.items:
        over = "Nobody is on this board yet." if board.whole_shelf else f"Nobody is on this board for {when}."
        lines = [over, *lines]
    heading = board.title if board.whole_shelf else f"{board.title}, {when}"
    return rate_note(Reply.of(heading, "\n".join([f"*{board.blurb}*", "", *lines])), board).credit_bgg()


def _scope(found: Leaderboard) -> str:
    if found.board.whole_shelf:
        return "The upper half as of today, among those who let clubmates see their numbers in `/settings`"
    return str(found.period)


def leaderboard_message(found: Leaderboard, showing_id: int | None) -> Reply:
    board, page = found.board, found.page
    lines = [board_line(board, row, row.member_id == found.viewer_id) for row in page.items]
    if found.viewer_id not in [row.member_id for row in page.items]:
        lines += ["", _own_line(found)]
    reply = _frame(found, lines)
    choices = [Option(each.title, key, each is board) for key, each in BOARDS.items()]
    reply.controls = [menu("Board", choices, "board_menu", found.span)]
    if not board.whole_shelf:
        spans = [Option(_span_words(span).capitalize(), span, span == found.span) for span in SPANS]
        reply.controls.append(menu("When", spans, "board_span", board.key))
    reply.controls += pager(page, "board_page", board.key, found.span)
    if page.items:
        reply.controls.append(button("Share", "board_share", board.key, found.span))
    reply.controls += [button("Past winners", "winners", 1), *feedback(showing_id)]
    if not found.on_boards:
        reply.controls.append(button("Join the boards", "invite"))
    return reply.footer(f"{_scope(found)} · page {page.number:,} of {page.pages:,}")


def shared_message(found: Leaderboard) -> Reply:
    """With nothing that is the sharer's alone, and a button that works for every reader."""
    reply = _frame(found, top_lines(found.board, found.rows, 10))
    reply.controls = [button("Where am I?", "board_open", found.board.key, found.span)]
    return reply.footer(_scope(found))


def posted_message(key: str, span: str) -> Reply:
    return Reply.of(None, "Posted in the channel.", [button("Back to the board", "board_page", key, span, 1)])


def winners_message(page: Page[tuple[date, Sequence[BoardRow]]]) -> Reply:
    lines = [f"**{month:%B %Y}** · {winners_line(rows)}" for month, rows in page.items]
    text = (
        "\n".join(lines) or "No month has been won yet. Whoever has the most shelf points when one ends is kept here."
    )
    controls = [*pager(page, "winners"), button("This month", "board_page", LEAD, "month", 1)]
    return Reply.of("Winners of the month", text, controls).credit_bgg()


def _own_line(found: Leaderboard) -> str:
    if found.own:
        return board_line(found.board, found.own._replace(name="You"), highlight=True)
    if not found.on_boards:
        return "You are not on this server's boards."
    if found.own_score is None:
        return "**You** · your shelf does not qualify for this board yet"
    return f"**You** · {found.board.format(found.own_score)} (only you see this)"
