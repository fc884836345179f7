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
from friendless.personalise.elements import TITLES
from friendless.text import count
from friendless.wording import and_list, gettext, number


def insights_message(found: Insights) -> Reply:
    reply = Reply.of("How the club is doing", _health(found))
    if found.chart:
        weeks = "; ".join(f"{week.plays:,} by {week.players:,}" for week in found.weeks)
        reply.picture("club.png", found.chart, f"Games played, and by how many members, oldest week first: {weeks}.")
    reply.section(gettext("Club nights"), attendance_text(found.nights))
    reply.section("Do nudges work?", _nudges(found.nudges))
    if found.picks:
        reply.section("Do personal picks work?", _picks(found.picks))
    reply.section("What the club likes", _likes(found))
    reply.section("One thing to do", _advice(found))
    if found.has_map:
        reply.controls = [button("Map of tastes", "taste_map")]
    reply.footer(gettext("This counts the members on this server's boards, and the tables that were posted here."))
    if found.withheld:
        reply.footer(gettext(WITHHELD))
    if found.nudges or found.picks:
        reply.footer(f"Ranges are {CONFIDENCE:.0%} confidence intervals.")
    return reply.credit_bgg()


def _monthly_plays(found: Insights) -> tuple[int, int]:
    plays = [week.plays for week in found.weeks]
    return sum(plays[-MONTH:]), sum(plays[-2 * MONTH : -MONTH])


def _health(found: Insights) -> str:
    (latest, before), people = _monthly_plays(found), found.people
    if not people.members:
        return "Nobody has joined this server's boards yet."
    opening = f"**{count(latest, 'game')} played" if latest else "**No plays reached me"
    trend = "as in" if latest == before else f"{'up' if latest > before else 'down'} from {before:,} in"
    lines = [f"{opening} in the last four weeks**" + (f", {trend} the four before." if before else ".")]
    if found.withheld and not latest:
        lines = [gettext("**Too few people have played lately to show any figures.**")]
    lines.append(f"{count(people.members, 'member')}, of whom {people.newcomers or 'none'} joined in that time.")
    if found.unplayed or found.first_plays:
        left = count(found.first_plays, "game") if found.first_plays else "No game"
        lines.append(f"{left} came off the unplayed pile, which now holds {found.unplayed:,}.")
    if change := found.pile_change:
        way = "grown" if change > 0 else "shrunk"
        lines.append(f"With games bought and sold, and leaving out new shelves, it has {way} by {abs(change):,}.")
    return "\n".join(lines)


def _nudges(effect: Effect | None) -> str:
    if not effect:
        return (
            "Too early to tell. For each nudge I draw two games and toss a coin for the one to suggest. "
            f"I can compare them {WINDOW.days} days after {FEWEST_TRIALS} nudges have gone to "
            f"{SMALLEST_GROUP} members or more."
        )
    return _verdict(
        effect,
        f"Over {count(effect.trials, 'nudge')}, {effect.treated:.0%} of the suggested games were played within "
        f"{WINDOW.days} days, against {effect.control:.0%} of those that a coin toss passed over",
    )


def _picks(effect: Effect) -> str:
    return _verdict(
        effect,
        f"A play followed within a week of {effect.treated:.0%} of my picks, against {effect.control:.0%} of the "
        "times when I showed nothing, by chance",
    )


def _verdict(effect: Effect, rates: str) -> str:
    low, high = (number(round(100 * end)) for end in effect.interval)
    figures = f"{rates}: a gain of between {low} and {high} in every 100."
    if effect.is_clear:
        return f"{'Yes.' if effect.difference > 0 else 'No, they seem to put people off.'} {figures}"
    if not effect.wait:
        return f"If they do, it is not by much. {figures}"
    return f"Too early to tell. {figures} At this pace, look again in {_roughly(effect.wait)}."


def _roughly(wait: timedelta) -> str:
    months = max(round(wait / (MONTH * WEEK)), 1)
    return "a year or more" if months >= 12 else f"about {count(months, 'month')}"


def _likes(found: Insights) -> str:
    if found.learning == "off":
        return "This bot's host has turned learning off, so reactions are not counted."
    balance = {name: (tally.likes - tally.dislikes) / tally.shown for name, tally in found.public.items()}
    ranked = sorted(balance, key=lambda name: (-balance[name], name))

    def with_votes(name: str) -> str:
        return f"{TITLES[name]} (👍 {found.public[name].likes:,} 👎 {found.public[name].dislikes:,})"

    groups = {
        "Best liked in the channel": [with_votes(name) for name in ranked[:NAMED] if balance[name] > 0],
        "Least liked there": [with_votes(name) for name in ranked[-1:] if balance[name] < 0],
        "In private, most want": [TITLES[name] for name in found.wanted],
        "In private, most would skip": [TITLES[name] for name in found.unwanted],
    }
    lines = [f"{heading}: {and_list(names)}." for heading, names in groups.items() if names]
    return "\n".join(lines) or "Nothing stands out yet. Reactions to my posts will tell."


def _advice(found: Insights) -> str:
    (latest, before), people = _monthly_plays(found), found.people
    harmful = found.nudges and found.nudges.is_clear and found.nudges.difference < 0
    if not found.has_posts:
        return "Start the weekly post with `/setup`, so that members see what the club plays."
    if not latest:
        return "After the next game, log it with `/played` and name everyone at the table."
    if latest < 0.75 * before:
        if found.has_nights:
            return gettext(
                "Fewer plays are reaching me. Ask each table to press **We played this** before it packs up."
            )
        return "Fewer plays are reaching me. Fix a date for a games night, and open it with `/tonight`."
    if found.unplayed and not found.first_plays:
        return "Give one table at the next games night to an unplayed game: `/tonight` finds one that fits."
    if found.unplayed and people.nudged < max(SMALLEST_GROUP, people.members / 2) and not harmful:
        return "Tell members that `/settings` can send them a nudge toward an unplayed game."
    if people.newcomers:
        return "Seat the newcomers at a game that is new to its owner too: `/tonight` finds one."
    return "Give the club a goal for the month's first plays, or raise it, with `/setup`."


def map_message(picture: bytes | None) -> Reply:
    if not picture:
        return Reply.of(None, f"I draw the map once {SMALLEST_MAP} members with personal picks have reacted.")
    alt = "A map of boards, badge families and unnamed members. Things that the same people like lie together."
    return Reply.of(None, "Things that the same people like lie together.").picture("map.png", picture, alt)
