"""`/leaderboard` and `/badges`."""

from bot.services.boards import BadgeCase, Leaderboard
from bot.ui.controls import Option, button, feedback, menu, pager
from bot.ui.highlights import board_line
from bot.ui.reply import Reply
from friendless.club.badges import BADGES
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


def badges_message(case: BadgeCase) -> Reply:
    reply = Reply.of("Your badges", f"{sum(map(len, case.earned.values()))} of {len(BADGES)} earned.")
    if case.upcoming:
        badge, done = max(case.upcoming, key=lambda pair: pair[1] / pair[0].goal)
        reply.item(f"Closest: {badge.name}, at {badge.progress(done)}.")
    for family, earned in case.earned.items():
        reply.section(family.capitalize(), "\n".join(f"🏅 **{badge.name}** · {badge.blurb}" for badge in earned))
    if case.picture:
        alt = "; ".join(f"{badge.name}, {badge.progress(done)}" for badge, done in case.upcoming)
        reply.picture("badges.png", case.picture, f"Progress toward the next badges: {alt}.")
    if case.showing_id:
        reply.controls = feedback(case.showing_id)
        reply.footer(f"More or less of {case.upcoming[0][0].family} badges?")
    return reply.credit_bgg()
