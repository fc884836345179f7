"""`/tastes`, and the question that opens personal picks."""

from collections.abc import Collection

from bot.services.personalise.learning import Heard
from bot.services.personalise.tastes import TasteReason, Tastes
from bot.ui import refusals
from bot.ui.controls import Option, button, menu
from bot.ui.reply import Reply
from bot.ui.settings import PERSONAL_PICKS
from bot.ui.text import fit, meter
from friendless.personalise.choice import CLEAR_LEANING
from friendless.personalise.elements import BADGE_ELEMENTS, BOARD_ELEMENTS, CHALLENGES, TITLES, Tally
from friendless.text import shorten
from friendless.wording import and_list

refusals.add_words({TasteReason.PICKS_ARE_OFF: "Your personal picks are off. `/tastes` turns them on."})

_FAMILY_BLURBS = {
    "achievement": "Playing your games again and again.",
    "exploration": "Trying games that are new to you.",
    "company": "Playing with your clubmates.",
    "competition": "Doing well on the boards.",
}
_BLURBS = {
    **{element: board.blurb for element, board in BOARD_ELEMENTS.items()},
    **{element: _FAMILY_BLURBS[family] for element, family in BADGE_ELEMENTS.items()},
    CHALLENGES: "How far you are with a goal that you took on.",
}
_LEFT_OUT = "you left it out"
_GROUPS = _PINNED, _LIKED, _UNSURE, _DISLIKED, _HIDDEN = (
    "📌 Pinned",
    "👍 You seem to like",
    "🤔 Not sure yet",
    "👎 Not for you, it seems",
    "🙈 Hidden",
)


def question_message(appealing: Collection[str] = ()) -> Reply:
    reply = Reply.of(
        "Which of these appeal?", "I can add one small extra to your replies. Here is how each kind looks."
    )
    reply.section("🏆 A board", "🥇 A clubmate · 3 games\n🥈 **You · 2 games**")
    reply.section("🏅 Your next badge", f"Play one game 10 times.\n{meter(7, 10)} 7 of 10")
    reply.section("🎯 A challenge", f"Play ten of your unplayed games this year.\n{meter(4, 10)} 4 of 10")
    options = [Option(shorten(f"{name}: {_BLURBS[key]}", 100), key, key in appealing) for key, name in TITLES.items()]
    reply.controls = [
        menu("Tick all that appeal…", options, "appealing", many=True),
        button("None of them", "tastes", "none"),
        button("Skip", "tastes", "show"),
    ]
    return reply.footer("I start from your answer, and go on learning. `/tastes` can change it.")


def tastes_message(found: Tastes | None) -> Reply:
    if not found:
        turn_on = button("Turn on personal picks", "tastes", "on", style="primary")
        return Reply.of("Personal picks are off", f"If you turn them on, {PERSONAL_PICKS}", [turn_on])
    groups: dict[str, list[str]] = {heading: [] for heading in _GROUPS}
    untried, left_out = [], []
    for element in sorted(TITLES, key=lambda each: -found.estimate.mean[each]):
        why = _why(found, element)
        if why == _LEFT_OUT and _group(found, element) == _DISLIKED:
            left_out.append(TITLES[element])
        elif why:
            groups[_group(found, element)].append(f"**{TITLES[element]}** · {why}")
        elif found.pins.get(element) is None:
            untried.append(TITLES[element])
        else:
            groups[_group(found, element)].append(f"**{TITLES[element]}**")
    if left_out:
        groups[_DISLIKED].append(f"You left out {and_list(left_out)}.")
    if untried:
        groups[_UNSURE].append(f"Not seen yet: {and_list(untried)}.")

    text = "From what you have told me, your reactions, whether you played afterwards, and what others like."
    keen = groups[_PINNED] or groups[_LIKED]
    if found.available and max(found.estimate.ucb[each] for each in found.available) <= 0 and not keen:
        text += "\nYou seem to prefer no extras at all, so I add none to your replies."
    reply = Reply.of("What I think you like", text)
    for heading, lines in groups.items():
        reply.section(heading, fit(lines, 1800))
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
    reply.controls += [
        button("Say what appeals", "tastes", "ask"),
        button("Reset", "tastes", "reset"),
        button("Switch off", "tastes", "off"),
    ]
    return reply.footer("Only you can see this.")


def _group(found: Tastes, element: str) -> str:
    """Never against the member's own last word or, failing that, their votes."""
    if element in found.pins:
        return _PINNED if found.pins[element] else _HIDDEN
    tally, mean = found.responses.get(element, Tally()), found.estimate.mean[element]
    own = (1 if found.said[element] else -1) if element in found.said else tally.likes - tally.dislikes
    if abs(mean) <= CLEAR_LEANING or own * mean < 0 or not (own or tally.shown):
        return _UNSURE
    return _LIKED if mean > 0 else _DISLIKED


def _why(found: Tastes, element: str) -> str:
    if found.pins.get(element, found.said.get(element)) and element not in found.available:
        if element in BOARD_ELEMENTS:
            return "shows once you are on this board at a weekly post"
        return "shows once you take on a challenge" if element == CHALLENGES else "nothing to show: you have them all"
    tally, mean = found.responses.get(element, Tally()), found.estimate.mean[element]
    if element in found.said and (tally.dislikes if found.said[element] else tally.likes):
        return f"your last word was {'yes' if found.said[element] else 'no'}"
    if tally.shown:
        votes = f", 👍 {tally.likes:,} 👎 {tally.dislikes:,}" if tally.likes or tally.dislikes else ""
        return f"seen {tally.shown:,}×{votes}"
    if element in found.said:
        return "you ticked it" if found.said[element] else _LEFT_OUT
    return f"not seen yet; going by others, probably {'yes' if mean > 0 else 'no'}" if abs(mean) > CLEAR_LEANING else ""


def erase_question(found: Tastes, switch_off: bool) -> Reply:
    text = "This erases your answers, your reactions and all that I have learned from them. It cannot be undone."
    controls = [
        button(
            "Erase and switch off" if switch_off else "Erase everything",
            "erase_tastes",
            int(switch_off),
            0,
            style="danger",
        )
    ]
    if found.pins:
        text += f"\nYou have also pinned or hidden {and_list([TITLES[key] for key in TITLES if key in found.pins])}."
        controls.insert(0, button("Erase, but keep those", "erase_tastes", int(switch_off), 1))
    heading = "Switch personal picks off?" if switch_off else "Start afresh?"
    return Reply.of(heading, text, [*controls, button("Cancel", "tastes", "show")])


def noted_message(heard: Heard) -> Reply:
    name = f"**{TITLES.get(heard.element, 'that')}**"
    if heard.more:
        text = f"Noted: more of {name}{', which is no longer hidden' if heard.undid_pin else ''}. `/tastes` can pin it."
    else:
        unpinned = "I have unpinned it, and" if heard.undid_pin else "I"
        text = f"Noted: less of {name}. {unpinned} won't pick it for a week. `/tastes` can hide it for good."
    return Reply.of(None, text)
