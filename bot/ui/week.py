"""The weekly post, and the private view behind its button."""

from collections.abc import Mapping

from bot.services.week_contents import TOP, BadgeNews, FollowUp, Lead, MyWeek
from bot.ui.controls import button
from bot.ui.highlights import board_line, with_highlight
from bot.ui.reply import Reply
from bot.ui.text import bold_title, fit, meter, person
from friendless.club.badges import BADGES
from friendless.club.boards import BOARDS, LEAD, Row
from friendless.text import count

_FOLLOW_UP_ROWS = 5


def post_message(content: Lead | FollowUp | BadgeNews, post_id: int, with_votes: bool = True) -> Reply:
    reply = _message(content, post_id)
    return reply.footer("Want more posts of this kind, or fewer? React with 👍 or 👎.") if with_votes else reply


def _message(content: Lead | FollowUp | BadgeNews, post_id: int) -> Reply:
    if isinstance(content, FollowUp):
        lines = fit([board_line(content.board, row) for row in content.rows], most=_FOLLOW_UP_ROWS)
        return Reply.of(f"{content.board.title}, {content.week}", f"*{content.board.blurb}*\n\n{lines}").credit_bgg()
    if isinstance(content, BadgeNews):
        day = content.week.last
        holders: dict[str, list[str]] = {}
        for award in content.awards:
            holders.setdefault(award.badge, []).append(person(award.name))
        reply = Reply.of(f"{content.title}, {day.day} {day:%b %Y}", "Earned in recent weeks. `/badges` shows yours.")
        for key, names in list(holders.items())[:8]:
            reply.section(f"🏅 {BADGES[key].name}", f"*{BADGES[key].blurb}*\n" + fit(names, 450).replace("\n", ", "))
        return reply.credit_bgg()
    reply = lead_message(content)
    reply.controls = [
        button("My week", "my_week", post_id, style="primary"),
        button("Join the boards", "invite"),
    ]
    return reply


def lead_message(lead: Lead) -> Reply:
    if lead.chart:
        lines = [board_line(BOARDS[LEAD], row) + _movement(row, lead.last_ranks) for row in lead.rows]
        reply = Reply.of(f"Shelf points, {lead.week}", f"*{BOARDS[LEAD].blurb}*\n\n{fit(lines, 2000, TOP)}")
        firsts = [f"{bold_title(each.title or 'A game since gone')} · {person(each.name)}" for each in lead.first_plays]
        reply.section(f"📦 {count(len(firsts), 'first play')}", fit(firsts, most=8))
        alt = "; ".join(f"{row.name}, {row.score:.1f}" for row in lead.rows[:TOP])
        reply.picture("week.png", lead.chart, f"Bar chart of shelf points: {alt}.")
    elif lead.members:
        reply = Reply.of(f"A quiet week, {lead.week}", "The games will keep. `/nudge` or `/tonight` finds one to play.")
    else:
        reply = Reply.of(f"A quiet week, {lead.week}", "The boards are open: join them, and log a play with `/played`.")
    for month, done, target in lead.goals if lead.members else ():
        cheer = ". Reached, well done all! 🎉" if done >= target else ""
        reply.section(
            f"🎯 {month:%B}'s club goal", f"{meter(done, target)} {done:,} of {count(target, 'first play')}{cheer}"
        )
    if lead.stale:
        shelves = count(lead.stale, "shelf is", "shelves are")
        reply.footer(f"{shelves} not up to date. Plays that arrive late still count for the month and the year.")
    return reply.credit_bgg()


def _movement(row: Row, last_ranks: Mapping[int, int]) -> str:
    if row.member_id not in last_ranks:
        return " · new" if last_ranks else ""
    climb = last_ranks[row.member_id] - row.rank
    return f" · ▲{climb:,}" if climb > 0 else ""  # nobody's fall is pointed out in public


def my_week_message(mine: MyWeek) -> Reply:
    if mine.place:
        text = f"You placed **no. {mine.place.rank:,}**, with **{mine.place.score:,.1f}** shelf points."
    elif mine.plays:
        text = "You were not on this week's post, but you did play."
    else:
        text = "No plays of yours reached me that week. `/played` can still log one."
    lines = [
        f"{credit.day:%a} · {bold_title(name or 'A game since gone')} · {credit.points:.1f}"
        + (" · first play!" if credit.is_first_play else "")
        for credit, name in mine.plays
    ]
    return with_highlight(
        Reply.of(f"Your week, {mine.week}", text).section("Plays", fit(lines)), mine.highlight
    ).credit_bgg()
