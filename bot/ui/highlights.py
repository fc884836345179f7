"""Rows of a board, and the element that is added to another reply."""

from collections.abc import Callable, Collection, Sequence

from bot.services.personalise.picks import BadgeHighlight, Highlight
from bot.ui.challenges import progress_line
from bot.ui.controls import feedback
from bot.ui.reply import Reply
from bot.ui.text import length, meter, person
from friendless.club.badges import badge_name, badge_purpose
from friendless.club.boards import BOARDS, LEAD, Board, BoardRow, podium, top
from friendless.club.challenges import Standing
from friendless.personalise.elements import element_title
from friendless.wording import and_list, date_name, gettext, ngettext, number

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _place(row: BoardRow, medallists: Collection[BoardRow]) -> str:
    return _MEDALS[row.rank] if any(each.rank == row.rank for each in medallists) else f"`{row.rank}.`"


def board_line(board: Board, row: BoardRow, medallists: Collection[BoardRow], highlight: bool = False) -> str:
    line = f"{person(row.name)} · {board.format(row.score)}"
    return f"{_place(row, medallists)} {f'**{line}**' if highlight else line}"


def you() -> str:
    # Translators: stands in for the reader's own name, in a row of a leaderboard
    return gettext("You")


def all_or_count(names: Sequence[str], room: int = 300) -> str:
    """Everyone is named or nobody is, so that the alphabet favours no one."""
    text = and_list([person(name) for name in names[:room]])
    if length(text) <= room:
        return text
    return ngettext("{count} member", "{count} members", len(names)).format(count=number(len(names)))


def top_lines(
    board: Board, rows: Sequence[BoardRow], most: int, note: Callable[[BoardRow], str] = lambda _: ""
) -> list[str]:
    """The first places. A tie that runs past the last of them shares one line."""
    (first, tied), medallists = top(rows, most), podium(rows)
    lines = [board_line(board, row, medallists) + note(row) for row in first]
    if tied:
        names = all_or_count([row.name for row in tied])
        lines.append(f"{_place(tied[0], medallists)} {names} · {board.format(tied[0].score)}")
    if rest := len(rows) - len(first) - len(tied):
        lines.append(ngettext("…and {count} more", "…and {count} more", rest).format(count=number(rest)))
    return lines


def winners_line(rows: Sequence[BoardRow]) -> str:
    return f"{all_or_count([row.name for row in rows])} · {BOARDS[LEAD].format(rows[0].score)}"


def with_highlight(reply: Reply, highlight: Highlight | None, owner: str | None = None) -> Reply:
    """`owner` names the member, in a reply that others will see."""
    if not highlight:
        return reply
    content = highlight.content
    if isinstance(content, Standing):
        reply.item(progress_line(content))
    elif isinstance(content, BadgeHighlight):
        badge = content.badge
        heading = gettext("Next badge: {badge}").format(badge=badge_name(badge.key))
        reply.section(
            f"🏅 {heading} · {element_title(highlight.element)}",
            f"{badge_purpose(badge.key)}\n{meter(content.done, badge.goal)} {badge.progress(content.done)}",
        )
    else:
        board, own = content.board, content.own._replace(name=owner or you())
        rows = sorted([own, *(row for row in content.leaders if row.member_id != own.member_id)], key=lambda r: r.rank)
        # Translators: {day} is the last day of that week
        heading = gettext("{leaderboard}, week to {day}").format(
            leaderboard=gettext(board.title), day=date_name(content.week_end, with_year=False)
        )
        reply.section(f"🏆 {heading}", "\n".join(board_line(board, row, content.leaders, row is own) for row in rows))
    return reply.row(feedback(highlight.showing_id))
