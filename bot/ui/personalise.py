"""`/tastes`, and the question that opens personal picks."""

from collections.abc import Collection, Mapping

from bot.services.personalise.tastes import PicksOff, TasteReason, Tastes
from bot.ui import refusals
from bot.ui.controls import Control, Menu, Option, button, menu
from bot.ui.reply import Reply
from bot.ui.text import fit, meter
from friendless.club.badges import BADGES, badge_purpose
from friendless.personalise.choice import CLEAR_LEANING
from friendless.personalise.elements import (
    BADGE_ELEMENTS,
    BOARD_ELEMENTS,
    CHALLENGES,
    TITLES,
    Opinion,
    Said,
    Tally,
    element_title,
)
from friendless.text import shorten
from friendless.wording import N_, and_list, gettext, ngettext, number

refusals.add_words({TasteReason.PICKS_ARE_OFF: N_("Your personal picks are off. `/tastes` turns them on.")})

_FAMILY_HINTS = {
    "achievement": N_("Playing your games again and again."),
    "exploration": N_("Trying games that are new to you."),
    "company": N_("Playing with your clubmates."),
    "competition": N_("Doing well on the leaderboards."),
}
_BOARD_HINTS = {  # for those whose own blurbs are too long for a menu
    # Translators: explains a leaderboard, in a menu. At most 100 characters.
    "points": N_("Points for playing your own games. First plays earn the most."),
    # Translators: explains a leaderboard, in a menu. At most 100 characters.
    "cfm": N_("Whose games get played the most, right across the shelf."),
    # Translators: explains a leaderboard, in a menu. At most 100 characters.
    "friendless": N_("Who leaves the fewest games neglected."),
}
_HINTS = {
    **{element: _BOARD_HINTS.get(board.key, board.blurb) for element, board in BOARD_ELEMENTS.items()},
    **{element: _FAMILY_HINTS[family] for element, family in BADGE_ELEMENTS.items()},
    CHALLENGES: N_("How far you are with a goal that you took on."),
}
_GROUPS = _PINNED, _LIKED, _UNSURE, _DISLIKED, _HIDDEN = (
    N_("⭐ Your favourites"),
    N_("👍 You seem to like"),
    N_("🤔 Not sure yet"),
    N_("👎 Not for you, it seems"),
    N_("🙈 Hidden"),
)
_UNTICKED = Opinion(False, Said.ANSWER)
_REASONS = {
    # Translators: follows the title of a leaderboard or a kind of badge, as the reason why the member seems to like it
    Opinion(True, Said.ANSWER): N_("You ticked this."),
    _UNTICKED: N_("You did not tick this."),
    Opinion(True, Said.PRESS): N_("You asked for more of this."),
    Opinion(False, Said.PRESS): N_("You asked for less of this."),
    Opinion(True, Said.REACTION): N_("You liked a post of this kind."),
    Opinion(False, Said.REACTION): N_("You disliked a post of this kind."),
}


def question_message(appealing: Collection[str] = ()) -> Reply:
    reply = Reply.of(
        gettext("Which of these appeal?"),
        gettext("I can add one small extra to your replies. Here is how each kind looks."),
    )
    reply.section(gettext("🏆 A leaderboard"), gettext("🥇 A clubmate · 3 games\n🥈 **You · 2 games**"))
    reply.section(
        gettext("🏅 Your next badge"), f"{badge_purpose('dime')}\n{meter(7, 10)} {BADGES['dime'].progress(7)}"
    )
    example = gettext("Play ten of your unplayed games this year.")
    reply.section(gettext("🎯 A challenge"), f"{example}\n{meter(4, 10)} 4 / 10")
    reply.controls = [
        menu(gettext("Tick all that appeal…"), _options(appealing), "appealing", many=True),
        button(gettext("None of them"), "tastes", "none"),
        # Translators: a button that leaves a question unanswered
        button(gettext("Skip"), "tastes", "show"),
    ]
    return reply.footer(gettext("I start from your answer, and go on learning. `/tastes` can change it."))


def tastes_message(found: Tastes | PicksOff) -> Reply:
    if isinstance(found, PicksOff):
        return _off_message(found.pins)
    sentences = [
        gettext(
            "I can add a leaderboard, a badge or a challenge to your replies. I choose by what you have told me, "
            "your reactions, whether you played afterwards, and what others like."
        )
    ]
    groups = _grouped(found)
    keen = groups[_PINNED] or groups[_LIKED]
    if found.available and max(found.estimate.ucb[each] for each in found.available) <= 0 and not keen:
        sentences.append(gettext("You seem to prefer no extras at all, so I add none to your replies."))
    reply = Reply.of(gettext("What I think you like"), "\n".join(sentences))
    for heading, lines in groups.items():
        reply.section(gettext(heading), fit(lines, 1800))
    reply.controls = [
        _pins_menu(found.pins, True),
        _pins_menu(found.pins, False),
        button(gettext("Say what appeals"), "tastes", "ask"),
        button(gettext("Start afresh"), "tastes", "reset"),
        button(gettext("Switch off"), "tastes", "off"),
    ]
    return reply.footer(gettext("Only you can see this."))


def _off_message(pins: Mapping[str, bool]) -> Reply:
    reply = Reply.of(
        gettext("Personal picks are off"),
        gettext(
            "If you turn them on, I learn from your reactions and clicks which leaderboards and badges you like, "
            "and show you more of those. Only you can see what I learn, and you can erase it here."
        ),
        [button(gettext("Turn on personal picks"), "tastes", "on", style="primary")],
    )
    if hidden := _names(pins, False):
        reply.item(gettext("🙈 Still hidden: {names}.").format(names=hidden))
    reply.row([_pins_menu(pins, False)])
    if favourites := _names(pins, True):
        reply.item(
            gettext("⭐ Favourites, kept for when you turn personal picks on: {names}.").format(names=favourites)
        )
        reply.row([_pins_menu(pins, True)])
    return reply


def _names(pins: Mapping[str, bool], pinned: bool) -> str:
    return and_list([element_title(key) for key in TITLES if pins.get(key) is pinned])


def _pins_menu(pins: Mapping[str, bool], pinned: bool) -> Menu:
    words = gettext("Favourites: show me these first…") if pinned else gettext("Hide: never show me these…")
    return menu(words, _options([key for key in pins if pins[key] is pinned]), "pins", int(pinned), many=True)


def _options(ticked: Collection[str]) -> list[Option]:
    return [Option(element_title(key), key, key in ticked, shorten(gettext(_HINTS[key]), 100)) for key in TITLES]


def _grouped(found: Tastes) -> dict[str, list[str]]:
    """The lines under each heading."""
    groups: dict[str, list[str]] = {heading: [] for heading in _GROUPS}
    untried, unticked = [], []
    for element in sorted(TITLES, key=lambda each: -found.estimate.mean[each]):
        group, why, name = _group(found, element), _why(found, element), element_title(element)
        if group == _DISLIKED and found.opinions.get(element) == _UNTICKED:
            unticked.append(name)
        elif why or element in found.pins:
            groups[group].append(" · ".join(filter(None, [f"**{name}**", why])))
        else:
            untried.append(name)
    if unticked:
        groups[_DISLIKED].append(gettext("You did not tick: {names}.").format(names=and_list(unticked)))
    if untried:
        groups[_UNSURE].append(gettext("Not seen yet: {names}.").format(names=and_list(untried)))
    return groups


def _group(found: Tastes, element: str) -> str:
    """Never against the member's own latest word."""
    if element in found.pins:
        return _PINNED if found.pins[element] else _HIDDEN
    mean, opinion = found.estimate.mean[element], found.opinions.get(element)
    agrees = opinion.liked == (mean > 0) if opinion else element in found.responses
    if abs(mean) <= CLEAR_LEANING or not agrees:
        return _UNSURE
    return _LIKED if mean > 0 else _DISLIKED


def _why(found: Tastes, element: str) -> str:
    """One reason: the latest. Being pinned or hidden overrules all others, and its heading says so."""
    opinion = found.opinions.get(element)
    if found.pins.get(element, opinion and opinion.liked) and element not in found.available:
        return _why_not_shown(element)
    if element in found.pins:
        return ""
    if opinion:
        return gettext(_REASONS[opinion])
    if shown := found.responses.get(element, Tally()).shown:
        seen = ngettext("You have seen this {count} time.", "You have seen this {count} times.", shown)
        return seen.format(count=number(shown))
    mean = found.estimate.mean[element]
    if abs(mean) <= CLEAR_LEANING:
        return ""
    return gettext("Others tend to like this.") if mean > 0 else gettext("Others tend to dislike this.")


def _why_not_shown(element: str) -> str:
    if element in BOARD_ELEMENTS:
        return gettext("I can show this once you end a week on this leaderboard.")
    if element == CHALLENGES:
        return gettext("I can show this once you take on a challenge.")
    return gettext("You have earned all of these badges.")


def erase_question(found: Tastes, switch_off: bool) -> Reply:
    lines = [
        gettext("This erases your answers, your reactions and all that I have learned from them. It cannot be undone.")
    ]
    erase = gettext("Erase and switch off") if switch_off else gettext("Erase everything")
    controls: list[Control] = [button(erase, "erase_tastes", int(switch_off), 0, style="danger")]
    if found.pins:
        names = and_list([element_title(key) for key in TITLES if key in found.pins])
        lines.append(gettext("You can keep your favourites and what you have hidden: {names}.").format(names=names))
        if switch_off:
            lines.append(gettext("What is hidden would stay hidden. Favourites would wait until you switch on again."))
        # Translators: "those" are the member's favourites, and what they have hidden
        controls.insert(0, button(gettext("Erase, but keep those"), "erase_tastes", int(switch_off), 1))
    heading = gettext("Switch personal picks off?") if switch_off else gettext("Start afresh?")
    return Reply.of(heading, "\n".join(lines), [*controls, button(gettext("Cancel"), "tastes", "show")])
