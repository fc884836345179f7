"""`/plays` with a period, and a year in review."""

from bot.services.statistics import Statistics, StatisticsReason, YearInReview
from bot.ui import refusals
from bot.ui.controls import Control, Menu, Option, button, menu
from bot.ui.next_steps import my_plays_button, my_statistics_button, send_a_file_button
from bot.ui.reply import Reply
from bot.ui.shelf_wording import h_meaning
from bot.ui.statistics_wording import COINS, WITHHELD, next_h_words, with_plays
from bot.ui.text import bold_title, escape, title
from friendless.plays.span import Span, usual_spans
from friendless.text import count
from friendless.wording import N_, and_list, gettext, ngettext, number

refusals.add_words(
    {
        StatisticsReason.NOT_A_PERIOD: (
            "I can't read “{typed}” as a period. Try “this month”, “2025”, “March 2025” or “all time”."
        ),
        StatisticsReason.PERIOD_TO_COME: "{period} is still to come.",
        StatisticsReason.NOT_FOR_ONE_GAME_OR_MEMBER: (
            "Statistics cover all your own games, or the whole club's. They cannot be narrowed to one game or clubmate."
        ),
        StatisticsReason.CLUB_TOO_SMALL: N_(
            "Too few to show. Fewer than three people played in that period, so the club's statistics would give "
            "away somebody's own. They open with a third, or once each lets clubmates see their numbers in `/settings`."
        ),
        StatisticsReason.NO_PLAYS_THAT_YEAR: "No plays dated {year} have reached me, so there is no year to draw.",
    },
    {reason: [my_statistics_button] for reason in StatisticsReason},
)


def statistics_message(found: Statistics, calendar: bytes | None, in_server: bool) -> Reply:
    review, span = found.review, found.review.span
    if not review.plays:
        return _no_plays_message(found, in_server)
    who = "The club" if found.of_club else "You"
    played = f"{count(review.plays, 'play')} of {count(len(review.ranked), 'game')}"
    reply = Reply(
        f"{who} had {played} in {span}" if span.year else f"{who} {'has' if found.of_club else 'have'} {played}"
    )

    def name(game_id: int) -> str:
        return bold_title(found.names[game_id])

    facts = " · ".join(_facts(found))
    lines = [f"Most played: {with_plays(review.ranked[:3], name, 3)}.", facts[:1].upper() + facts[1:]]
    if review.h_index > 1:
        lines.append(f"**h-index {review.h_index}** · {h_meaning(review.h_index)}.")
        if found.today <= span.last:
            lines[-1] += f" {next_h_words(review, name)}"
    reply.item("\n".join(filter(None, lines)))
    if found.should_play and found.today <= span.last:
        game_id = found.should_play[0]
        reply.item(
            f"You should play {name(game_id)}: you rate it highly, and last played it in "
            f"{review.last_played[game_id]:%B %Y}."
        )
    if calendar:
        busiest = max(review.by_day, key=lambda day: (review.by_day[day], day))
        alt = (
            f"A calendar of plays on {count(len(review.by_day), 'day')}. The busiest was {busiest.day} "
            f"{busiest:%B %Y}, with {count(review.by_day[busiest], 'play')}."
        )
        reply.picture("calendar.png", calendar, alt)

    club = int(found.of_club)
    reply.controls = [button("More", "statistics_more", club, str(span))]
    if span.year and not span.month:
        reply.controls.append(button("Year in review", "year_review", club, span.year, style="primary"))
    reply.controls += _ways_on(found, in_server)
    return _with_small_print(reply, found)


def _facts(found: Statistics) -> list[str]:
    review, facts = found.review, []
    if review.by_day:
        facts.append(f"On {count(len(review.by_day), 'day')}")
    if found.players and found.has_unknown_players:
        text = ngettext("{count} member, and guests", "{count} members, and guests", found.players)
        facts.append(text.format(count=number(found.players)))
    elif found.players:
        facts.append(count(found.players, "player"))
    if hours := round(found.minutes / 60):
        facts.append(f"{'about' if found.timed_plays == review.plays else 'at least'} {count(hours, 'hour')}")
    if review.span.year and review.new:
        facts.append(count(len(review.new), "new game"))
    return facts


def _no_plays_message(found: Statistics, in_server: bool) -> Reply:
    span = found.review.span
    if found.years or found.undated:
        reply = Reply.of(None, f"No plays dated {span} have reached me. Try another period, or log one with `/played`.")
        reply.controls = _ways_on(found, in_server)
        return _with_small_print(reply, found)
    if found.of_club:
        text = "No plays have reached me from the members of this server's boards. Log one with `/played`."
        return Reply.of(None, text, [button("Join the boards", "invite")])
    text = "No plays have reached me yet. Tell me of one with `/played`, or send a file of them with `/import`."
    return Reply.of(None, text, [send_a_file_button()])


def _ways_on(found: Statistics, in_server: bool) -> list[Control]:
    span = str(found.review.span)
    if found.of_club:
        return [button("Just mine", "statistics_of", 0, span), _period_menu(found)]
    club = [button("The club's", "statistics_of", 1, span)] if in_server else []
    return [*club, my_plays_button(), _period_menu(found)]


def _period_menu(found: Statistics) -> Menu:
    shown = found.review.span
    spans = dict.fromkeys([*usual_spans(found.today).values(), *map(Span, found.years[:19]), shown])
    options = [Option(str(span).capitalize(), str(span), span == shown) for span in spans]
    return menu("Period", options, "statistics_period", int(found.of_club))


def _with_small_print(reply: Reply, found: Statistics) -> Reply:
    if found.undated:
        undated = count(found.undated, "play has no date, and counts", "plays have no date, and count")
        reply.footer(f"{undated} only for all time.")
    if found.of_club:
        reply.footer(gettext("From the tables logged here, and from members' own plays. Each table counts once."))
    if found.withheld:
        reply.footer(gettext(WITHHELD))
    return reply.credit_bgg()


def more_message(found: Statistics) -> Reply:
    review, span, year = found.review, found.review.span, found.review.year

    def name(game_id: int) -> str:
        return title(found.names[game_id])

    reply = Reply(f"{'The club’s' if found.of_club else 'Your'} games: {span}")
    reply.section("Most played", with_plays(review.ranked, name, 10))
    if span.year:
        reply.section("New games", with_plays(review.new, name, 5))
    coins = [f"{COINS[coin]}: {with_plays(games, name, 4)}" for coin, games in review.coins.items()]
    reply.section(f"Five and dime: games by their plays in {year}", "\n".join(coins))
    if span.year and not span.month:
        reply.section("10×10", f"{review.ten_by_ten} of 100, toward ten games played ten times each.")
    missed = [f"{name(game_id)} ({review.last_played[game_id]:%b %Y})" for game_id in found.should_play[:5]]
    reply.section("You should play: well rated, and not played since", and_list(missed))
    yet = "yet " if year == found.today.year else ""
    reply.section(f"Dropped: played in {year - 1}, but not {yet}in {year}", with_plays(review.dropped, name, 5))
    reply.controls = [button("Back", "statistics_of", int(found.of_club), str(span))]
    if found.minutes:
        reply.footer(gettext("Hours go by the minutes that were logged, or else by the times on the boxes."))
    return _with_small_print(reply, found)


def year_message(found: YearInReview, may_share: bool = False) -> Reply:
    """Without `may_share`, it is fit to post in a channel."""
    card = found.card
    (plays, plays_noun), (games, games_noun), *_ = card.tiles
    text = f"{plays} {plays_noun} of {games} {games_noun}. Most played: {bold_title(card.most_played[0][0])}."
    reply = Reply.of(f"{escape(card.owner, 60)}: {card.year} in games", text).picture(
        "year.png", found.picture, card.alt
    )
    if may_share:
        reply.controls = [button("Post it in this channel", "year_share", int(found.of_club), card.year)]
    else:
        reply.controls = [button("See my year", "year_review", 0, card.year)]
    return reply.credit_bgg()


def posted_message() -> Reply:
    return Reply.of(None, "Posted for everyone to see.")


def with_year(reply: Reply, found: YearInReview | None) -> Reply:
    """The weekly post, with the club's year under it."""
    if found:
        year = year_message(found)
        reply.item(f"**{year.title}**")
        reply.blocks += year.blocks
        reply.row(year.controls)
    return reply
