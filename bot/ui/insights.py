"""`/insights`."""

from datetime import timedelta

from bot.services.insights import MONTH, NAMED, SMALLEST_MAP, Insights
from bot.ui.controls import button
from bot.ui.night.organising import attendance_text
from bot.ui.reply import Reply
from bot.ui.statistics_wording import WITHHELD
from friendless.days import WEEK
from friendless.effects import CONFIDENCE, FEWEST_TRIALS, SMALLEST_GROUP, Effect
from friendless.nudges import WINDOW
from friendless.personalise.elements import element_title
from friendless.wording import and_list, gettext, ngettext, number, percent


def insights_message(found: Insights) -> Reply:
    reply = Reply.of(gettext("How the club is doing"), _health(found))
    if found.chart:
        alt = gettext("Week by week, oldest first. Games played: {plays}. Members who played: {players}.").format(
            plays=and_list([number(week.plays) for week in found.charted]),
            players=and_list([number(week.players) for week in found.charted]),
        )
        reply.picture("club.png", found.chart, alt)
    reply.section(gettext("Club nights"), attendance_text(found.nights))
    reply.section(gettext("Do nudges work?"), _nudges(found.nudges))
    if found.picks:
        reply.section(gettext("Do personal picks work?"), _picks(found.picks))
    reply.section(gettext("What the club likes"), _likes(found))
    reply.section(gettext("One thing to do"), _advice(found))
    if found.has_map:
        reply.controls = [button(gettext("Map of tastes"), "taste_map")]
    reply.footer(gettext("This counts the members on this server's leaderboards, and the plays that were posted here."))
    if found.withheld:
        reply.footer(gettext(WITHHELD))
    if found.nudges or found.picks:
        reply.footer(gettext("Ranges are {share} confidence intervals.").format(share=percent(CONFIDENCE)))
    return reply.credit_bgg() if found.has_bgg_data else reply


def _monthly_plays(found: Insights) -> tuple[int, int]:
    plays = [week.plays for week in found.weeks]
    return sum(plays[-MONTH:]), sum(plays[-2 * MONTH : -MONTH])


def _health(found: Insights) -> str:
    if not found.people.members:
        return gettext("Nobody has joined this server's leaderboards yet.")
    return "\n".join(filter(None, [_plays(found), _members(found), _pile(found), _pile_change(found.pile_change)]))


def _plays(found: Insights) -> str:
    latest, before = _monthly_plays(found)
    if found.withheld and not latest:
        return gettext("**Too few people have played lately to show any figures.**")
    opening = gettext("**No plays reached me in the last four weeks.**")
    if latest:
        opening = ngettext(
            "**{count} game played in the last four weeks.**",
            "**{count} games played in the last four weeks.**",
            latest,
        ).format(count=number(latest))
    if not before:
        return opening
    if latest == before:
        trend = gettext("That is the same as in the four weeks before.")
    elif latest > before:
        trend = gettext("That is up from {count} in the four weeks before.")
    else:
        trend = gettext("That is down from {count} in the four weeks before.")
    return f"{opening} {trend.format(count=number(before))}"


def _members(found: Insights) -> str:
    members, newcomers = found.people.members, found.people.newcomers
    total = ngettext("{count} member is on the leaderboards.", "{count} members are on the leaderboards.", members)
    joined = (
        ngettext("{count} joined in that time.", "{count} joined in that time.", newcomers)
        if newcomers
        else gettext("Nobody joined in that time.")
    )
    return f"{total.format(count=number(members))} {joined.format(count=number(newcomers))}"


def _pile(found: Insights) -> str:
    if found.first_plays:
        return ngettext(
            "{count} game came off the unplayed pile, which now holds {unplayed}.",
            "{count} games came off the unplayed pile, which now holds {unplayed}.",
            found.first_plays,
        ).format(count=number(found.first_plays), unplayed=number(found.unplayed))
    untouched = gettext("No game came off the unplayed pile, which now holds {unplayed}.")
    return untouched.format(unplayed=number(found.unplayed)) if found.unplayed else ""


def _pile_change(change: int | None) -> str:
    if not change:
        return ""
    sentence = (
        gettext("With games bought and sold, and leaving out new shelves, the pile has grown by {count}.")
        if change > 0
        else gettext("With games bought and sold, and leaving out new shelves, the pile has shrunk by {count}.")
    )
    return sentence.format(count=number(abs(change)))


def _nudges(effect: Effect | None) -> str:
    if not effect:
        # Translators: each of the numbers is five or more
        return gettext(
            "Too early to tell. For each nudge I draw two games and toss a coin for the one to suggest. "
            "I can compare them {days} days after {nudges} nudges have gone to {members} members or more."
        ).format(days=number(WINDOW.days), nudges=number(FEWEST_TRIALS), members=number(SMALLEST_GROUP))
    # Translators: {treated} and {control} are percentages
    rates = ngettext(
        "Over {count} nudge, {treated} of the suggested games were played within {days} days, "
        "against {control} of those that a coin toss passed over.",
        "Over {count} nudges, {treated} of the suggested games were played within {days} days, "
        "against {control} of those that a coin toss passed over.",
        effect.trials,
    ).format(
        count=number(effect.trials),
        treated=percent(effect.treated),
        days=number(WINDOW.days),
        control=percent(effect.control),
    )
    return _verdict(effect, rates)


def _picks(effect: Effect) -> str:
    # Translators: {treated} and {control} are percentages
    rates = gettext(
        "A play followed within a week of {treated} of my picks, "
        "against {control} of the times when I showed nothing, by chance."
    )
    return _verdict(effect, rates.format(treated=percent(effect.treated), control=percent(effect.control)))


def _verdict(effect: Effect, rates: str) -> str:
    low, high = (number(round(100 * end)) for end in effect.interval)
    gain = gettext("That is a gain of between {low} and {high} in every 100.").format(low=low, high=high)
    if effect.is_clear:
        # Translators: these answer "Do nudges work?" and "Do personal picks work?"
        answer = gettext("Yes, they work.") if effect.difference > 0 else gettext("No, they seem to put people off.")
        return f"{answer} {rates} {gain}"
    if not effect.wait:
        return " ".join([gettext("If they do, it is not by much."), rates, gain])
    return " ".join([gettext("Too early to tell."), rates, gain, _look_again(effect.wait)])


def _look_again(wait: timedelta) -> str:
    months = max(round(wait / (MONTH * WEEK)), 1)
    if months >= 12:
        return gettext("At this pace, look again in a year or more.")
    return ngettext(
        "At this pace, look again in about {count} month.", "At this pace, look again in about {count} months.", months
    ).format(count=number(months))


def _likes(found: Insights) -> str:
    if found.learning == "off":
        return gettext("This bot's host has turned learning off, so reactions are not counted.")
    balance = {name: (tally.likes - tally.dislikes) / tally.shown for name, tally in found.public.items()}
    ranked = sorted(balance, key=lambda name: (-balance[name], name))

    def with_votes(name: str) -> str:
        tally = found.public[name]
        return f"{element_title(name)} (👍 {number(tally.likes)} 👎 {number(tally.dislikes)})"

    liked = [with_votes(name) for name in ranked[:NAMED] if balance[name] > 0]
    disliked = [with_votes(name) for name in ranked[-1:] if balance[name] < 0]
    groups = [
        # Translators: here and in the next three, {titles} lists leaderboards and kinds of badge
        (gettext("Best liked in the channel: {titles}."), liked),
        (gettext("Least liked in the channel: {titles}."), disliked),
        (gettext("In private, most want: {titles}."), [element_title(name) for name in found.wanted]),
        (gettext("In private, most would skip: {titles}."), [element_title(name) for name in found.unwanted]),
    ]
    lines = [sentence.format(titles=and_list(titles)) for sentence, titles in groups if titles]
    return "\n".join(lines) or gettext("Nothing stands out yet. Reactions to my posts will tell.")


def _advice(found: Insights) -> str:
    (latest, before), people = _monthly_plays(found), found.people
    harmful = found.nudges and found.nudges.is_clear and found.nudges.difference < 0
    if not found.has_posts:
        return gettext("Start the weekly post with `/setup`, so that members see what the club plays.")
    if found.nights_paused:
        return gettext("Club nights are paused. Ask who would come, and resume them in `/status`.")
    if not latest:
        return gettext("After the next game, log it with `/played` and name everyone at the table.")
    if latest < 0.75 * before:
        if found.has_nights:
            return gettext(
                "Fewer plays are reaching me. Ask each table to press **We played this** before it packs up."
            )
        return gettext("Fewer plays are reaching me. Fix a date for a games night, and open it with `/tonight`.")
    if found.unplayed and not found.first_plays:
        return gettext("Give one table at the next games night to an unplayed game: `/tonight` finds one that fits.")
    if found.unplayed and people.nudged < max(SMALLEST_GROUP, people.members / 2) and not harmful:
        return gettext("Tell members that `/settings` can send them a nudge toward an unplayed game.")
    if people.newcomers:
        return gettext("Seat the newcomers at a game that is new to its owner too: `/tonight` finds one.")
    return gettext("Give the club a goal for the month's first plays, or raise it, with `/setup`.")


def map_message(picture: bytes | None) -> Reply:
    if not picture:
        too_few = ngettext(
            "I draw the map once {count} member with personal picks has reacted.",
            "I draw the map once {count} members with personal picks have reacted.",
            SMALLEST_MAP,
        )
        return Reply.of(None, too_few.format(count=number(SMALLEST_MAP)))
    meaning = gettext("Things that the same people like lie together.")
    alt = gettext("A map of leaderboards, kinds of badge and unnamed members.")
    return Reply.of(None, meaning).picture("map.png", picture, f"{alt} {meaning}")
