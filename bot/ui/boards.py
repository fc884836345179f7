"""`/leaderboard`."""

from bot.services.boards import Leaderboard
from bot.ui.controls import Option, button, feedback, menu, pager
from bot.ui.highlights import board_line
from bot.ui.reply import Reply
from friendless.club.boards import BOARDS


def leaderboard_message(found: Leaderboard, showing_id: int | None) -> Reply:
    board, page = found.board, found.page
    lines = [board_line(board, row, row.member_id == found.viewer_id) for row in page.items]
    lines = lines or [f"Nobody is on this board {'yet' if board.whole_shelf else f'yet this {found.span}'}."]
    if found.own not in page.items:
        lines += ["", _own_line(found)]
    heading = board.title if board.whole_shelf else f"{board.title}, this {found.span}"
    choices = [Option(each.title, key, each is board) for key, each in BOARDS.items()]
    controls = [menu("Board", choices, "board_menu", found.span), *pager(page, "board_page", board.key, found.span)]
    controls += feedback(showing_id) + ([] if found.on_boards else [button("Join the boards", "invite")])
    reply = Reply.of(heading, "\n".join([f"*{board.blurb}*", "", *lines]), controls)
    scope = "The upper half, as of today" if board.whole_shelf else str(found.period)
    return reply.footer(f"{scope} · page {page.number:,} of {page.pages:,}").credit_bgg()


def _own_line(found: Leaderboard) -> str:
    if found.own:
        return board_line(found.board, found.own._replace(name="You"), highlight=True)
    if not found.on_boards:
        return "You are not on this server's boards."
    if found.own_score is None:
        return "**You** · your shelf does not qualify for this board yet"
    return f"**You** · {found.board.format(found.own_score)} (only you see this)"
