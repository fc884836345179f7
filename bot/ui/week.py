"""The weekly post, and the private views behind its buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.services.week_contents import BadgeNews, FollowUp, Lead, MyWeek
from bot.ui.boards import board_message
from bot.ui.challenges import progress_line
from bot.ui.controls import button
from bot.ui.highlights import all_or_count, top_lines, winners_line, with_highlight
from bot.ui.next_steps import join_button
from bot.ui.reply import Reply
from bot.ui.text import bold_title, fit, meter, people, person
from bot.ui.wishes import id_play_that
from friendless.club.badges import badge_name, badge_purpose
from friendless.club.boards import BoardRow
from friendless.club.week import SHOWN, MonthGoal
from friendless.counts import games_count
from friendless.personalise.elements import TITLES, element_title
from friendless.plays.evidence import GRACE
from friendless.plays.ledger import Credit
from friendless.wording import (
    and_list,
    date_name,
    first_few,
    gettext,
    month_name,
    ngettext,
    number,
    pgettext,
    weekday_name,
)
from storage.week import Award

_NAMED = 5  # games in one sentence


def post_message(content: Lead | FollowUp | BadgeNews, post_id: int, with_votes: bool = True) -> Reply:
    reply = _message(content, post_id)
    return (
        reply.footer(gettext("Want more posts of this kind, or fewer? React with 👍 or 👎.")) if with_votes else reply
    )


def _message(content: Lead | FollowUp | BadgeNews, post_id: int) -> Reply:
    if isinstance(content, FollowUp):
        board = content.board
        heading = gettext("{leaderboard}, {days}").format(leaderboard=gettext(board.title), days=content.week)
        return board_message(heading, board, top_lines(board, content.rows, SHOWN), content.has_bgg_data)
    if isinstance(content, BadgeNews):
        return _badges_message(content)
    reply = lead_message(content)
    reply.controls = [
        button(gettext("My week"), "my_week", post_id, style="primary"),
        button(gettext("Add a play we missed"), "missed_play"),
        join_button(),
    ]
    return reply


def _badges_message(news: BadgeNews) -> Reply:
    kind = element_title(news.element) if news.element in TITLES else gettext("Badges")
    reply = Reply.of(f"{kind}, {date_name(news.week.last)}", gettext("New since the last post. `/badges` shows yours."))
    for key, names in _holders(news.awards).items():
        reply.section(f"🏅 {badge_name(key)}", f"*{badge_purpose(key)}*\n{all_or_count(names)}")
    return reply.credit_bgg() if news.has_bgg_data else reply


def _holders(awards: Sequence[Award]) -> dict[str, list[str]]:
    holders: dict[str, list[str]] = {}
    for award in awards:
        holders.setdefault(award.badge, []).append(award.name)
    return holders


def _games(reply: Reply, lead: Lead) -> None:
    if not lead.activity.has_plays:
        reply.item(
            gettext("No plays reached me this week. `/played` logs one, and `/tonight` finds a game for next time.")
        )
        return
    reply.item("\n".join(filter(None, [_totals(lead), _first_plays(lead)])))


def _totals(lead: Lead) -> str:
    games, players, titles, _ = lead.activity
    if not games:
        return ""
    totals = "**{games}, {players}.**".format(
        games=games_count(games),
        players=ngettext("{count} player", "{count} players", players).format(count=number(players)),
    )
    if titles and games <= _NAMED:
        named = and_list([bold_title(title) for title, _ in titles], games - len(titles))
        return f"{totals} " + gettext("On the table: {games}.").format(games=named)
    most = [bold_title(title) for title, played_by in titles if played_by == titles[0][1] > 1]
    if 0 < len(most) <= _NAMED:
        # Translators: the games that most people played this week, and how many people that was
        popular = gettext("Most players: {games} ({count}).").format(games=and_list(most), count=number(titles[0][1]))
        return f"{totals} {popular}"
    return totals


def _first_plays(lead: Lead) -> str:
    owners: dict[str, list[str]] = {}
    for title, owner in lead.first_plays:
        # Translators: in brackets after a game's title, in place of its owner's name
        owners.setdefault(title, []).append(owner or gettext("the cupboard"))
    named = [f"{bold_title(title)} ({all_or_count(names, 100)})" for title, names in owners.items()]
    # Translators: a list of games follows
    heading = gettext("Off the unplayed pile at last:")
    return f"{heading} {first_few(named, _NAMED)} 🎉" if named else ""


def _progress(reply: Reply, lead: Lead) -> None:
    """A week without plays leaves out what has not moved."""
    lines, held, has_plays = [], lead.cupboard, lead.activity.has_plays
    if held.games and has_plays:
        played = held.games - held.unplayed
        # Translators: {meter} is a progress bar
        line = ngettext(
            "The cupboard {meter} {played} of {count} game played",
            "The cupboard {meter} {played} of {count} games played",
            held.games,
        )
        lines.append(
            "📦 " + line.format(meter=meter(played, held.games), played=number(played), count=number(held.games))
        )
    lines += [_goal_line(goal) for goal in lead.goals if lead.members and (goal.done or has_plays)]
    reply.item("\n".join(lines))


def _goal_line(goal: MonthGoal) -> str:
    month, done, target = goal
    # Translators: {month} is a month's name, and {meter} a progress bar
    line = ngettext(
        "{month}'s goal {meter} {done} of {count} first play",
        "{month}'s goal {meter} {done} of {count} first plays",
        target,
    ).format(month=month_name(month.month), meter=meter(done, target), done=number(done), count=number(target))
    cheer = gettext("Reached, well done all!")
    return f"🎯 {line} · {cheer} 🎉" if done >= target else f"🎯 {line}"


def _challenges(reply: Reply, lead: Lead) -> None:
    reply.item("\n".join(map(progress_line, lead.challenges)))


def _next_time(reply: Reply, lead: Lead) -> None:
    if not lead.match:
        return
    copy, fans = lead.match.copy, lead.match.fans
    waiting = (
        gettext("**Next time?** {owner}'s {game} is waiting for its first play.")
        if copy.owner
        else gettext("**Next time?** The cupboard's {game} is waiting for its first play.")
    )
    sentences = [waiting.format(owner=person(copy.owner or ""), game=bold_title(copy.game.name))]
    if fans:
        keen = ngettext("{names} wants to try it.", "{names} want to try it.", len(fans))
        sentences.append(keen.format(names=people(fans, 3)))
    reply.item(" ".join(sentences), id_play_that(copy.game.id), copy.game.image)


def _board(reply: Reply, lead: Lead) -> None:
    board, rows = lead.scores.board, lead.scores.rows
    reply.section(gettext(board.title), "\n".join(top_lines(board, rows, SHOWN, partial(_movement, lead))))
    if lead.chart:
        leaders = and_list([f"{row.name} ({number(row.score, 1)})" for row in rows[:SHOWN]])
        reply.picture(
            "week.png", lead.chart, gettext("Bar chart of shelf points, led by {names}.").format(names=leaders)
        )


def _movement(lead: Lead, row: BoardRow) -> str:
    if row.member_id not in lead.last_ranks:
        # Translators: beside the name of someone who has just joined the leaderboards
        return " · " + pgettext("member", "new") if lead.last_ranks and row.member_id in lead.newcomers else ""
    climb = lead.last_ranks[row.member_id] - row.rank
    return f" · ▲{number(climb)}" if climb > 0 else ""  # nobody's fall is pointed out in public


def _honours(reply: Reply, lead: Lead) -> None:
    # Translators: {month} is a month's name; the names of up to three winners follow
    won = gettext("Most shelf points in {month}")
    lines = [
        f"🏆 **{won.format(month=month_name(month.month))}** · {winners_line(rows)}"
        for month, rows in lead.scores.winners.items()
        if rows
    ]
    if lead.scores.awards and not lead.activity.has_plays:
        lines.append(gettext("Badges earned today, or for plays logged late:"))
    lines += [
        f"🏅 **{badge_name(key)}** · {all_or_count(names, 100)}" for key, names in _holders(lead.scores.awards).items()
    ]
    reply.item("\n".join(lines))


# The first message, from top to bottom. A new section is a function here, and its facts are a field of `Lead`.
SECTIONS: Sequence[Callable[[Reply, Lead], None]] = (_games, _progress, _challenges, _next_time, _board, _honours)


def lead_message(lead: Lead) -> Reply:
    reply = Reply(gettext("This week at the club, {days}").format(days=lead.week))
    for add_section in SECTIONS:
        add_section(reply, lead)
    if lead.scores.rows:
        reply.footer(gettext(lead.scores.board.blurb))
    if lead.stale:
        stale = ngettext(
            "{count} shelf is not up to date. Plays that arrive late still count for the month and the year.",
            "{count} shelves are not up to date. Plays that arrive late still count for the month and the year.",
            lead.stale,
        )
        reply.footer(stale.format(count=number(lead.stale)))
    return reply.credit_bgg() if lead.has_bgg_data else reply


def missed_play_message() -> Reply:
    how = gettext(
        "**Log it with `/played`, and say when in `day`**\n"
        "For example: `/played game:Patience day:{weekday}`. "
        "Name the others who were there, and it counts for them too."
    ).format(weekday=weekday_name(1))
    late = ngettext(
        "A play up to {count} day old still earns its points. The post stays as it is, but `/leaderboard` follows.",
        "A play up to {count} days old still earns its points. The post stays as it is, but `/leaderboard` follows.",
        GRACE.days,
    )
    return Reply.of(None, f"{how}\n{late.format(count=number(GRACE.days))}")


def _standing(mine: MyWeek) -> str:
    points = number(mine.points, 1)
    if mine.place:
        placed = (
            gettext("You placed **no. {rank}**, with **{points}** shelf points.")
            if round(mine.place.score, 1) == mine.points
            else gettext(
                "You now have **{points}** shelf points for that week. "
                "The post had you at no. {rank}, with {posted}, from the plays that I knew of then."
            )
        )
        return placed.format(rank=number(mine.place.rank), points=points, posted=number(mine.place.score, 1))
    if not mine.plays:
        return gettext("No plays of yours reached me that week. `/played` can still log one.")
    if not mine.points:
        return ngettext(
            "You had {count} play. Shelf points come from your own games and the cupboard's.",
            "You had {count} plays. Shelf points come from your own games and the cupboard's.",
            len(mine.plays),
        ).format(count=number(len(mine.plays)))
    if mine.on_boards:
        return gettext(
            "You have **{points}** shelf points for that week. "
            "They came too late for the post, but count on `/leaderboard`."
        ).format(points=points)
    return gettext(
        "You have **{points}** shelf points for that week. "
        "You are not on this server's leaderboards, so the post left you out."
    ).format(points=points)


def _play_line(credit: Credit, name: str | None) -> str:
    parts = [
        weekday_name(credit.day.weekday(), short=True),
        bold_title(name or gettext("A game that has been removed")),
    ]
    if credit.owned:
        parts.append(number(credit.points, 1))
    if credit.is_first_play:
        # Translators: after a game's title
        parts.append(gettext("first play!"))
    return " · ".join(parts)


def my_week_message(mine: MyWeek) -> Reply:
    reply = Reply.of(gettext("Your week, {days}").format(days=mine.week), _standing(mine))
    reply.section(gettext("Your plays"), fit([_play_line(credit, name) for credit, name in mine.plays]))
    return with_highlight(reply, mine.highlight).credit_bgg_for(credit.game_id for credit, _ in mine.plays)
