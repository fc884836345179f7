"""The weekly post, and the private views behind its buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.services.week_contents import BadgeNews, FollowUp, Lead, MyWeek
from bot.ui.boards import rate_note
from bot.ui.challenges import progress_line
from bot.ui.controls import button
from bot.ui.highlights import all_or_count, top_lines, winners_line, with_highlight
from bot.ui.reply import Reply
from bot.ui.text import bold_title, fit, meter, person
from bot.ui.wishes import id_play_that
from friendless.club.badges import BADGES
from friendless.club.boards import BoardRow
from friendless.club.week import SHOWN
from friendless.plays.evidence import GRACE
from friendless.text import count
from friendless.wording import and_list
from storage.week import Award

_GONE = "A game since gone"
_NAMED = 5  # games in one sentence


def post_message(content: Lead | FollowUp | BadgeNews, post_id: int, with_votes: bool = True) -> Reply:
    reply = _message(content, post_id)
    return reply.footer("Want more posts of this kind, or fewer? React with 👍 or 👎.") if with_votes else reply


def _message(content: Lead | FollowUp | BadgeNews, post_id: int) -> Reply:
    if isinstance(content, FollowUp):
        board = content.board
        text = "\n".join([f"*{board.blurb}*", "", *top_lines(board, content.rows, SHOWN)])
        return rate_note(Reply.of(f"{board.title}, {content.week}", text), board).credit_bgg()
    if isinstance(content, BadgeNews):
        day = content.week.last
        reply = Reply.of(f"{content.title}, {day.day} {day:%b %Y}", "New since the last post. `/badges` shows yours.")
        for key, names in _holders(content.awards).items():
            reply.section(f"🏅 {BADGES[key].name}", f"*{BADGES[key].blurb}*\n{all_or_count(names)}")
        return reply.credit_bgg()
    reply = lead_message(content)
    reply.controls = [
        button("My week", "my_week", post_id, style="primary"),
        button("Add a play we missed", "missed_play"),
        button("Join the boards", "invite"),
    ]
    return reply


def _holders(awards: Sequence[Award]) -> dict[str, list[str]]:
    holders: dict[str, list[str]] = {}
    for award in awards:
        holders.setdefault(award.badge, []).append(award.name)
    return holders


def _games(reply: Reply, lead: Lead) -> None:
    games, players, titles, withheld = lead.activity
    if not games and not withheld:
        advice = "`/played` logs one, and `/tonight` finds a game for next time."
        reply.item(f"No plays reached me this week. {advice}")
        return
    lines = [f"**{count(games, 'game')}, {count(players, 'player')}.**"] if games else []
    if titles and games <= _NAMED:
        lines[0] += f" On the table: {and_list([bold_title(title) for title, _ in titles], games - len(titles))}."
    elif titles and titles[0][1] > 1:
        most = [bold_title(title) for title, people in titles if people == titles[0][1]]
        if len(most) <= _NAMED:
            lines[0] += f" Most players: {and_list(most)} ({titles[0][1]:,})."
    owners: dict[str, list[str]] = {}
    for title, owner in lead.first_plays:
        owners.setdefault(title, []).append(owner or "the cupboard")
    if owners:
        named = [f"{bold_title(title)} ({all_or_count(names, 100)})" for title, names in list(owners.items())[:_NAMED]]
        lines.append(f"Off the unplayed pile at last: {and_list(named, len(owners) - len(named))} 🎉")
    reply.item("\n".join(lines))


def _progress(reply: Reply, lead: Lead) -> None:
    lines, held = [], lead.cupboard
    if held.games:
        played = held.games - held.unplayed
        lines.append(f"📦 The cupboard {meter(played, held.games)} {played:,} of {count(held.games, 'game')} played")
    for month, done, target in lead.goals if lead.members else ():
        cheer = ". Reached, well done all! 🎉" if done >= target else ""
        lines.append(f"🎯 {month:%B}'s goal {meter(done, target)} {done:,} of {count(target, 'first play')}{cheer}")
    reply.item("\n".join(lines))


def _next_time(reply: Reply, lead: Lead) -> None:
    if not lead.match:
        return
    copy, fans = lead.match.copy, lead.match.fans
    text = (
        f"{person(copy.owner) if copy.owner else 'The cupboard'}'s {bold_title(copy.game.name)} is waiting for "
        "its first play"
    )
    if fans:
        names = and_list([person(name) for name in fans[:3]], max(len(fans) - 3, 0))
        text += f", and {names} {'wants' if len(fans) == 1 else 'want'} to try it"
    reply.item(f"**Next time?** {text}.", id_play_that(copy.game.id), copy.game.image)


def _board(reply: Reply, lead: Lead) -> None:
    board, rows = lead.scores.board, lead.scores.rows
    reply.section(board.title, "\n".join(top_lines(board, rows, SHOWN, partial(_movement, lead))))
    if lead.chart:
        alt = "; ".join(f"{row.name}, {row.score:.1f}" for row in rows[:SHOWN])
        reply.picture("week.png", lead.chart, f"Bar chart of shelf points, led by {alt}.")


def _movement(lead: Lead, row: BoardRow) -> str:
    if row.member_id not in lead.last_ranks:
        return " · new" if lead.last_ranks and row.member_id in lead.newcomers else ""
    climb = lead.last_ranks[row.member_id] - row.rank
    return f" · ▲{climb:,}" if climb > 0 else ""  # nobody's fall is pointed out in public


def _honours(reply: Reply, lead: Lead) -> None:
    lines = [f"🏆 **{month:%B} goes to** {winners_line(rows)}" for month, rows in lead.scores.winners.items() if rows]
    if lead.scores.awards and not (lead.activity.games or lead.activity.withheld):
        lines.append("Earned today, or for plays logged late:")
    lines += [
        f"🏅 **{BADGES[key].name}** · {all_or_count(names, 100)}" for key, names in _holders(lead.scores.awards).items()
    ]
    reply.item("\n".join(lines))


# The first message, from top to bottom. A new section is a function here, and its facts are a field of `Lead`.
def _challenges(reply: Reply, lead: Lead) -> None:
    reply.item("\n".join(map(progress_line, lead.challenges)))


SECTIONS: Sequence[Callable[[Reply, Lead], None]] = (_games, _progress, _challenges, _next_time, _board, _honours)


def lead_message(lead: Lead) -> Reply:
    reply = Reply(f"This week at the club, {lead.week}")
    for add_section in SECTIONS:
        add_section(reply, lead)
    if lead.scores.rows:
        reply.footer(lead.scores.board.blurb)
    if lead.stale:
        shelves = count(lead.stale, "shelf is", "shelves are")
        reply.footer(f"{shelves} not up to date. Plays that arrive late still count for the month and the year.")
    return reply.credit_bgg()


def missed_play_message() -> Reply:
    return Reply.of(
        None,
        "**Log it with `/played`, and say when in `day`**\n"
        "For example: `/played game:Patience day:Tuesday`. "
        "Name the others who were there, and it counts for them too.\n"
        f"A play up to {GRACE.days} days old still earns its points. "
        "The post stays as it is, but `/leaderboard` follows.",
    )


def _standing(mine: MyWeek) -> str:
    now = f"**{mine.points:,.1f}** shelf points"
    if mine.place and round(mine.place.score, 1) == mine.points:
        return f"You placed **no. {mine.place.rank:,}**, with {now}."
    if mine.place:
        posted = f"The post had you at no. {mine.place.rank:,}, with {mine.place.score:,.1f}"
        return f"You now have {now} for that week. {posted}, from the plays that I knew of then."
    if not mine.plays:
        return "No plays of yours reached me that week. `/played` can still log one."
    if not mine.points:
        return f"You had {count(len(mine.plays), 'play')}. Shelf points come from your own games and the cupboard's."
    if mine.on_boards:
        return f"You have {now} for that week. They came too late for the post, but count on `/leaderboard`."
    return f"You have {now} for that week. You are not on this server's boards, so the post left you out."


def my_week_message(mine: MyWeek) -> Reply:
    lines = [
        f"{credit.day:%a} · {bold_title(name or _GONE)}"
        + (f" · {credit.points:.1f}" if credit.owned else "")
        + (" · first play!" if credit.is_first_play else "")
        for credit, name in mine.plays
    ]
    reply = Reply.of(f"Your week, {mine.week}", _standing(mine)).section("Plays", fit(lines))
    return with_highlight(reply, mine.highlight).credit_bgg()
