"""`/tastes` and `/insights`."""

from bot.services.tastes import SMALLEST_GROUP, SMALLEST_MAP, Insights, Tastes
from bot.ui.controls import Option, button, menu
from bot.ui.reply import Reply
from bot.ui.settings import PERSONAL_PICKS
from bot.ui.text import fit
from friendless.personalise.elements import TITLES, Tally
from friendless.text import count

_CLEAR_LEANING = 0.1  # of expected utility, where a like is 1


def tastes_message(found: Tastes | None) -> Reply:
    if not found:
        turn_on = button("Turn on personal picks", "tastes", "on", style="primary")
        return Reply.of("Personal picks are off", f"If you turn them on, {PERSONAL_PICKS}", [turn_on])
    groups: dict[str, list[str]] = {name: [] for name in ("📌 Pinned", "👍 You seem to like", "🤔 Not sure yet")}
    groups |= {"👎 Not for you, it seems": [], "🙈 Hidden": []}
    pinned, liked, unsure, disliked, hidden = groups.values()
    for element, mean in sorted(found.estimate.mean.items(), key=lambda pair: -pair[1]):
        tally = found.responses.get(element, Tally())
        group = unsure if not tally.shown or abs(mean) <= _CLEAR_LEANING else liked if mean > 0 else disliked
        why = _why(tally, mean)
        {True: pinned, False: hidden, None: group}[found.pins.get(element)].append(f"**{TITLES[element]}** · {why}")

    text = "From your reactions, your More and Less clicks, whether you played afterwards, and what others like."
    if max(found.estimate.ucb.values()) <= 0 and not pinned:
        text += "\nYou seem to prefer no extras at all, so I add none to your replies."
    reply = Reply.of("What I think you like", text)
    for heading, lines in groups.items():
        reply.section(heading, fit(lines))
    reply.controls = [
        menu(
            words,
            [Option(name, key, found.pins.get(key) is pin) for key, name in TITLES.items()],
            "pins",
            int(pin),
            many=True,
        )
        for words, pin in (("Pin: always show me…", True), ("Hide: never show me…", False))
    ]
    reply.controls += [button("Reset", "tastes", "reset"), button("Switch off", "tastes", "off")]
    return reply.footer("Only you can see this. Reset and Switch off both erase what I have learned.")


def _why(tally: Tally, mean: float) -> str:
    if tally.shown:
        return f"seen {tally.shown:,}×" + (f", {_votes(tally)}" if tally.likes or tally.dislikes else "")
    guess = f"; going by others, probably {'yes' if mean > 0 else 'no'}" if abs(mean) > _CLEAR_LEANING else ""
    return f"not seen yet{guess}"


def _votes(tally: Tally) -> str:
    return f"👍 {tally.likes:,} 👎 {tally.dislikes:,}"


def insights_message(found: Insights) -> Reply:
    modes = {
        "personal": "I learn from reactions here, and from members who turn on personal picks.",
        "server": "I learn only from the anonymous totals of reactions.",
        "off": "This bot's host has turned learning off, so reactions are not counted.",
    }
    reply = Reply.of("Insights", f"{modes[found.learning]} Each list has the best liked first.")
    for heading, tallies, noun in (
        ("Public posts", found.public, "post"),
        ("Private replies", found.private, "showing"),
    ):
        ranked = sorted((tallies or {}).items(), key=lambda pair: (pair[1].dislikes - pair[1].likes) / pair[1].shown)
        lines = [
            f"**{TITLES[e]}** · {_votes(tally)} · {count(tally.shown, noun)}" for e, tally in ranked if e in TITLES
        ]
        if tallies is not None:
            reply.section(heading, fit(lines) or "None yet.")
    if nudges := found.nudges:
        text = (
            f"{nudges.worked:,} of {count(nudges.nudges, 'nudge')} ({nudges.worked / nudges.nudges:.0%}) were followed"
        )
        reply.section("Nudges", f"{text} by a play of that game, across {count(nudges.members, 'member')}.")
    else:
        reply.section("Nudges", f"Shown once {SMALLEST_GROUP} members have had one, so that nobody can be singled out.")
    if found.map:
        alt = "A map of boards, badge families and unnamed members. Things that the same people like lie together."
        reply.picture("map.png", found.map, alt).footer("Things that the same people like lie together on the map.")
    elif found.learning == "personal":
        reply.section("Map", f"Drawn once {SMALLEST_MAP} members use personal picks, so that no dot can be recognised.")
    return reply


def noted_message(title: str, more: bool) -> Reply:
    return Reply.of(None, f"Noted: {'more' if more else 'less'} of **{title}**. `/tastes` can pin or hide it outright.")
