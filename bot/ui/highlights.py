"""Rows of a board, and the element that is added to another reply."""

from collections.abc import Callable, Sequence

from bot.services.personalise.picks import BadgeHighlight, Highlight
from bot.ui.challenges import progress_line
from bot.ui.controls import feedback
from bot.ui.reply import Reply
from bot.ui.text import length, meter, person
from friendless.club.boards import BOARDS, LEAD, Board, BoardRow, top
from friendless.club.challenges import Standing
from friendless.text import count
from friendless.wording import and_list

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _place(rank: int) -> str:
    return _MEDALS.get(rank, f"`{rank}.`")


def board_line(board: Board, row: BoardRow, highlight: bool = False) -> str:
    line = f"{person(row.name)} · {board.format(row.score)}"
    return f"{_place(row.rank)} {f'**{line}**' if highlight else line}"


def all_or_count(names: Sequence[str], room: int = 300) -> str:
    """Everyone is named or nobody is, so that the alphabet favours no one."""
    text = and_list([person(name) for name in names[:room]])
    return text if length(text) <= room else count(len(names), "member")


def top_lines(
    board: Board, rows: Sequence[BoardRow], most: int, note: Callable[[BoardRow], str] = lambda _: ""
) -> list[str]:
    """The first places. A tie that runs past the last of them shares one line."""
    first, tied = top(rows, most)
    lines = [board_line(board, row) + note(row) for row in first]
    if tied:
        names = all_or_count([row.name for row in tied])
        lines.append(f"{_place(tied[0].rank)} {names} · {board.format(tied[0].score)} each")
    if rest := len(rows) - len(first) - len(tied):
        lines.append(f"…and {rest:,} more")
    return lines


def winners_line(rows: Sequence[BoardRow]) -> str:
    return f"{all_or_count([row.name for row in rows])}, with {BOARDS[LEAD].format(rows[0].score)}"


def with_highlight(reply: Reply, highlight: Highlight | None, owner: str = "You") -> Reply:
    if not highlight:
        return reply
    content = highlight.content
    if isinstance(content, Standing):
        reply.item(progress_line(content))
    elif isinstance(content, BadgeHighlight):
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
