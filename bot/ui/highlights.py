"""Rows of a board, and the element that is added to another reply."""

from bot.services.picks import BadgeHighlight, Highlight
from bot.ui.controls import feedback
from bot.ui.reply import Reply
from bot.ui.text import meter, person
from friendless.club.boards import Board, Row

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_line(board: Board, row: Row, highlight: bool = False) -> str:
    line = f"{person(row.name)} · {board.format(row.score)}"
    return f"{_MEDALS.get(row.rank, f'`{row.rank}.`')} {f'**{line}**' if highlight else line}"


def with_highlight(reply: Reply, highlight: Highlight | None, owner: str = "You") -> Reply:
    if not highlight:
        return reply
    content = highlight.content
    if isinstance(content, BadgeHighlight):
        badge = content.badge
        reply.section(
            f"🏅 Next {badge.family} badge: {badge.name}",
            f"{badge.blurb}\n{meter(content.done, badge.goal)} {badge.progress(content.done)}",
        )
    else:
        own, day = content.own._replace(name=owner), content.week_end
        rows = sorted([own, *(row for row in content.leaders if row.member_id != own.member_id)], key=lambda r: r.rank)
        lines = [board_line(content.board, row, row is own) for row in rows]
        reply.section(f"🏆 {content.board.title}, week to {day.day} {day:%b}", "\n".join(lines))
    return reply.row(feedback(highlight.showing_id))
