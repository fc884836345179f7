"""`/plays` with a period, and a year in review."""

from bot.services.statistics import Statistics, StatisticsReason, YearInReview
from bot.ui import refusals
from bot.ui.controls import Button, Control, Menu, Option, button, menu
from bot.ui.next_steps import join_button, my_plays_button, my_statistics_button, send_a_file_button
from bot.ui.reply import Reply
from bot.ui.shelf_wording import h_meaning
from bot.ui.statistics_wording import COINS, WITHHELD, next_h_words, with_plays
from bot.ui.text import bold_title, escape, title
from friendless.counts import games_count
from friendless.plays.span import Span, usual_spans
from friendless.wording import N_, and_list, date_name, gettext, month_and_year, ngettext, number, pgettext

_YOUNG_YEAR = 2  # months in which last year's review is still the one that people want

refusals.add_words(
    {
        StatisticsReason.NOT_A_PERIOD: N_(
            "I can't read “{typed}” as a period. Try “this month”, “2025”, “March 2025” or “all time”."
        ),
        StatisticsReason.PERIOD_TO_COME: N_("That period is still to come: {period}."),
        StatisticsReason.NOT_FOR_ONE_GAME_OR_MEMBER: N_(
            "Statistics cover all your own games, or the whole club's. They cannot be narrowed to one game or clubmate."
        ),
        StatisticsReason.CLUB_TOO_SMALL: N_(
            "Too few to show. Fewer than three people played in that period, so the club's statistics would give "
            "away somebody's own. They open with a third, or once each lets clubmates see their numbers in `/settings`."
        ),
    },
    {reason: [my_statistics_button] for reason in StatisticsReason},
)


def statistics_message(found: Statistics, calendar: bytes | None, in_server: bool) -> Reply:
    review, span = found.review, found.review.span
    if not review.plays:
        return _no_plays_message(found, in_server)
    reply = Reply(_heading(found))

    def name(game_id: int) -> str:
        return bold_title(found.names[game_id])

    named = [each.game_id for each in review.ranked[:3]]
    lines = [gettext("Most played: {games}.").format(games=with_plays(review.ranked[:3], name, 3))]
    lines.append(" · ".join(_facts(found)))
    if review.h_index > 1:
        h_index = gettext("h-index {number}").format(number=number(review.h_index))
        lines.append(f"**{h_index}** · {h_meaning(review.h_index)}")
        if found.today <= span.last:
            lines.append(next_h_words(review, name))
            named += [game_id for game_id, _ in review.next_h[:4] if game_id]
    reply.item("\n".join(lines))
    if found.should_play and found.today <= span.last:
        named.append(game_id := found.should_play[0])
        text = gettext("You should play {game}: you rate it highly. Last played: {month}.")
        reply.item(text.format(game=name(game_id), month=month_and_year(review.last_played[game_id])))
    if calendar:
        busiest = max(review.by_day, key=lambda day: (review.by_day[day], day))
        alt = ngettext(
            "A calendar of plays. The busiest day was {day}, with {count} play.",
            "A calendar of plays. The busiest day was {day}, with {count} plays.",
            review.by_day[busiest],
        )
        reply.picture(
            "calendar.png", calendar, alt.format(day=date_name(busiest), count=number(review.by_day[busiest]))
        )

    club = int(found.of_club)
    # Translators: a button that shows more statistics
    reply.controls = [button(gettext("More"), "statistics_more", club, span.key)]
    if span.year and not span.month:
        reply.controls.append(button(gettext("Year in review"), "year_review", club, span.year, style="primary"))
    if found.today.month <= _YOUNG_YEAR and span.last >= found.today and found.today.year - 1 in found.years:
        reply.controls.append(_review_button(found, found.today.year - 1))
    reply.controls += _ways_on(found, in_server)
    return _with_small_print(reply, found).credit_bgg_for(named)


def _heading(found: Statistics) -> str:
    plays, span = found.review.plays, found.review.span
    if found.of_club and span.year:
        text = ngettext("The club had {count} play", "The club had {count} plays", plays)
    elif found.of_club:
        text = ngettext("The club has {count} play", "The club has {count} plays", plays)
    elif span.year:
        text = ngettext("You had {count} play", "You had {count} plays", plays)
    else:
        text = ngettext("You have {count} play", "You have {count} plays", plays)
    return " · ".join([text.format(count=number(plays)), games_count(len(found.review.ranked)), str(span)])


def _facts(found: Statistics) -> list[str]:
    review, counted = found.review, []
    days, players, hours, new = len(review.by_day), found.players or 0, round(found.minutes / 60), len(review.new)
    # Translators: follows a number of plays: on how many days they were
    counted.append((ngettext("On {count} day", "On {count} days", days), days))
    if found.has_unknown_players:
        counted.append((ngettext("{count} member, and guests", "{count} members, and guests", players), players))
    else:
        counted.append((ngettext("{count} player", "{count} players", players), players))
    if found.timed_plays == review.plays:
        counted.append((ngettext("about {count} hour", "about {count} hours", hours), hours))
    else:
        counted.append((ngettext("at least {count} hour", "at least {count} hours", hours), hours))
    if review.span.year:
        counted.append((ngettext("{count} new game", "{count} new games", new), new))
    return [fact.format(count=number(count)) for fact, count in counted if count]


def _review_button(found: Statistics, year: int) -> Button:
    label = gettext("{year} in review").format(year=year)
    return button(label, "year_review", int(found.of_club), year, style="primary")


def _no_plays_message(found: Statistics, in_server: bool) -> Reply:
    span = found.review.span
    if found.years or found.undated:
        text = gettext("I have no plays from this period. Try another, or log one with `/played`.")
        reply = Reply.of(str(span), text)
        if found.years and span.year not in found.years:
            reply.controls.append(_review_button(found, found.years[0]))
        reply.controls += _ways_on(found, in_server)
        return _with_small_print(reply, found)
    if found.of_club:
        text = gettext("No plays have reached me from anyone on this server's leaderboards. Log one with `/played`.")
        return Reply.of(None, text, [join_button()] if found.may_join else [])
    if found.only_expansions:
        text = gettext("All your plays are of expansions, which statistics leave out.")
        return Reply.of(None, text, [my_plays_button()])
    text = gettext(
        "No plays have reached me yet. Tell me of one with `/played`, or send a file of them with `/import`."
    )
    return Reply.of(None, text, [send_a_file_button()])


def _ways_on(found: Statistics, in_server: bool) -> list[Control]:
    period = found.review.span.key
    if found.of_club:
        return [button(pgettext("statistics", "Just mine"), "statistics_of", 0, period), _period_menu(found)]
    club = [button(pgettext("statistics", "The club's"), "statistics_of", 1, period)] if in_server else []
    return [*club, my_plays_button(), _period_menu(found)]


def _period_menu(found: Statistics) -> Menu:
    shown = found.review.span
    spans = dict.fromkeys([*usual_spans(found.today).values(), *map(Span, found.years[:19]), shown])
    options = [Option(str(span), span.key, span == shown) for span in spans]
    return menu(gettext("Period"), options, "statistics_period", int(found.of_club))


def _with_small_print(reply: Reply, found: Statistics) -> Reply:
    if found.undated:
        text = ngettext(
            "{count} play has no date, and counts only for all time.",
            "{count} plays have no date, and count only for all time.",
            found.undated,
        )
        reply.footer(text.format(count=number(found.undated)))
    if found.of_club:
        reply.footer(gettext("From the tables logged here, and from members' own plays. Each table counts once."))
    if found.withheld:
        reply.footer(gettext(WITHHELD))
    return reply


def more_message(found: Statistics) -> Reply:
    review, span, year = found.review, found.review.span, found.review.year
    named = []

    def name(game_id: int) -> str:
        named.append(game_id)
        return title(found.names[game_id])

    whose = gettext("The club's games") if found.of_club else gettext("Your games")
    reply = Reply(f"{whose} · {span}")
    reply.section(gettext("Most played"), with_plays(review.ranked, name, 10))
    if span.year:
        reply.section(gettext("New games"), with_plays(review.new, name, 5))
    coins = [f"{gettext(COINS[coin])} · {with_plays(games, name, 4)}" for coin, games in review.coins.items()]
    reply.section(gettext("Games by how often they were played in {year}").format(year=year), "\n".join(coins))
    if span.year and not span.month:
        text = gettext("{done} of 100, toward ten games played ten times each.")
        reply.section("10×10", text.format(done=number(review.ten_by_ten)))
    missed = [
        f"{name(game_id)} ({month_and_year(review.last_played[game_id], short=True)})"
        for game_id in found.should_play[:5]
    ]
    # Translators: a heading; under it, each game has the month of its last play
    reply.section(gettext("Well rated, but not played for a long time"), and_list(missed))
    dropped = gettext("Played in {before}, but not in {year}")
    if year == found.today.year:
        dropped = gettext("Played in {before}, but not yet in {year}")
    reply.section(dropped.format(before=year - 1, year=year), with_plays(review.dropped, name, 5))
    reply.controls = [button(gettext("Back"), "statistics_of", int(found.of_club), span.key)]
    if found.minutes:
        reply.footer(gettext("Hours go by the minutes that were logged, or else by the times on the boxes."))
    return _with_small_print(reply, found).credit_bgg_for(named)


def _year(found: YearInReview) -> Reply:
    card = found.card
    heading = gettext("{name}: {year} in games").format(name=escape(card.owner, 60), year=card.year)
    most_played = gettext("Most played: {games}.").format(games=bold_title(card.most_played[0][0]))
    reply = Reply.of(heading, "\n".join([" · ".join(card.figures[:2]), most_played]))
    return reply.picture("year.png", found.picture, card.alt).credit_bgg_for(found.game_ids)


def _my_year_button(found: YearInReview) -> Button:
    return button(gettext("See my year"), "year_review", 0, found.card.year)


def year_post(found: YearInReview) -> Reply:
    reply = _year(found)
    reply.controls = [_my_year_button(found)]
    return reply


def year_message(found: YearInReview, *, may_share: bool) -> Reply:
    """For one reader, who can go on to other years."""
    reply, club, shown = _year(found), int(found.of_club), found.card.year
    share = button(gettext("Post it in the channel"), "year_share", club, shown)
    reply.controls = [share if may_share else _my_year_button(found)]
    if len(found.years) > 1:
        years = [Option(str(year), str(year), year == shown) for year in found.years]
        reply.controls.append(menu(gettext("Another year"), years, "year_chosen", club))
    return reply


def posted_message() -> Reply:
    return Reply.of(None, gettext("Posted in the channel."))


def with_year(reply: Reply, found: YearInReview | None) -> Reply:
    """The weekly post, with the club's year under it."""
    if found:
        year = year_post(found)
        reply.item(f"**{year.title}**")
        reply.blocks += year.blocks
        reply.row(year.controls)
        reply.credit_bgg_for(found.game_ids)
    return reply
