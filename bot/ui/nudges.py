"""A nudge, and the answers to it."""

from collections.abc import Sequence

from bot.services.club_nudges import Lenders
from bot.services.nudges import SNOOZE, Answered, Nudged
from bot.ui.challenges import progress_line
from bot.ui.controls import Button, Control, as_menu, button
from bot.ui.highlights import with_highlight
from bot.ui.night import offer_it
from bot.ui.notices import notices_message
from bot.ui.played import we_played_this
from bot.ui.reply import MOST_BUTTONS, Reply
from bot.ui.text import bold_title, box_facts, people, title
from bot.ui.wishes import wish_text
from friendless.club.challenges import Standing
from friendless.nudges import Suggestion
from friendless.plays.ledger import points
from friendless.shelf.games import Game
from friendless.shelf.titles import is_bgg
from friendless.wording import gettext, month_and_year, ngettext, number, pgettext, short_number
from storage.notices import Notice

_NAMED = 4
_SHORT = 45  # minutes


def nudge_message(nudged: Nudged) -> Reply:
    """If it is crowded, its rarer answers go into a menu. Stop nudges always stays in view."""
    nudge_id, game = nudged.nudge.nudge_id, nudged.suggestion.game
    # Translators: a button: never suggest this game to me
    rarer = [button(gettext("Never this one"), "nudge", nudge_id, "never")]
    offer = [offer_it(game.id)] if nudged.has_club and not nudged.lenders else []
    rhythm = _snooze_and_stop(nudge_id) if nudged.can_snooze else []
    reply = _nudge(nudged, rarer, offer, rhythm)
    if reply.buttons_in_view <= MOST_BUTTONS:
        return reply
    if nudged.highlight and nudged.highlight.showing_id:  # More and Less take its room
        rarer, offer = [*offer, *rarer], []
    return _nudge(nudged, [as_menu(gettext("Other choices…"), [*rarer, *rhythm[:1]])], offer, rhythm[1:])


def _nudge(nudged: Nudged, rarer: Sequence[Control], offer: Sequence[Button], rhythm: Sequence[Button]) -> Reply:
    suggestion, nudge_id = nudged.suggestion, nudged.nudge.nudge_id
    game = suggestion.game
    if nudged.lenders:
        lines = _to_borrow(game, nudged.lenders)
        answers = [_id_play_that(nudge_id)]
    else:
        lines = [_opening(suggestion), *(f"- {reason}" for reason in _reasons(suggestion))]
        answers = [
            we_played_this("played_nudge", nudge_id),
            # Translators: a button that accepts a suggested game: "yes, I mean to play it"
            button(pgettext("answer to a nudge", "I'm in"), "nudge", nudge_id, "in", style="primary"),
        ]
    if is_bgg(game.id):
        label = gettext("See it on BGG")
        lines.append(f"[{label}](https://boardgamegeek.com/boardgame/{game.id})")
    reply = Reply(gettext("How about {game}?").format(game=title(game.name)))
    reply.item("\n".join(lines), image=game.image).row([*answers, _another(nudge_id), *rarer])
    if nudged.fans:
        fans = ngettext("🙋 {names} would play it.", "🙋 {names} would play it.", len(nudged.fans))
        reply.item(fans.format(names=people(nudged.fans, _NAMED)))
    reply.row(offer)
    if nudged.challenge and not (nudged.highlight and isinstance(nudged.highlight.content, Standing)):
        reply.item(progress_line(nudged.challenge))
    return with_highlight(reply, nudged.highlight).row(rhythm).credit_bgg_for([game.id])


def _id_play_that(nudge_id: int) -> Button:
    return button(gettext("I'd play that"), "nudge", nudge_id, "wish", style="primary")


def _another(nudge_id: int) -> Button:
    return button(pgettext("suggest another game", "Another"), "nudge", nudge_id, "another")


def _snooze_and_stop(nudge_id: int) -> list[Button]:
    # Translators: a button that pauses nudges for a month
    return [button(gettext("Snooze"), "nudge", nudge_id, "snooze"), _stop(nudge_id, "stop")]


def _stop(nudge_id: int, answer: str) -> Button:
    return button(gettext("Stop nudges"), "nudge", nudge_id, answer)


def _opening(suggestion: Suggestion) -> str:
    if suggestion.last_played:
        # Translators: in a nudge, "it" is always the suggested game
        return gettext("It has been gathering dust.")
    if suggestion.game.plays:
        return gettext("It is among your least played, and no recent play of it has reached me.")
    return gettext("It is still waiting for its first play.")


def _to_borrow(game: Game, lenders: Lenders) -> list[str]:
    lines = []
    if lenders.cupboard and game.plays:
        lines.append(gettext("It is one of the least played games in the club's cupboard."))
    elif lenders.cupboard:
        lines.append(gettext("It is in the club's cupboard, waiting for its first play."))
    if lenders.names:
        sentence = ngettext(
            "{names} has a copy that is waiting for its first play.",
            "{names} have copies that are waiting for a first play.",
            len(lenders.names),
        )
        lines.append(sentence.format(names=people(lenders.names, _NAMED)))
    if facts := box_facts(game):
        lines.append(f"- {' · '.join(facts)}")
    if lenders.cupboard and not game.plays:
        sentence = gettext("Log it in the server, and everyone at the table earns {points} points.")
        lines.append(f"- {sentence.format(points=number(points(0), 1))}")
    return lines


def _reasons(suggestion: Suggestion) -> list[str]:
    game, reasons = suggestion.game, []
    if suggestion.last_played:
        # Translators: {month} is a month and a year, such as "April 2023"
        reasons.append(gettext("You last played it in {month}.").format(month=month_and_year(suggestion.last_played)))
    if game.want_to_play:
        reasons.append(gettext("You marked it as one you want to play."))
    if game.rating and game.rating >= 6:
        reasons.append(gettext("You rated it {rating}.").format(rating=short_number(game.rating)))
    elif game.bgg_rating and game.bgg_rating >= 6:
        reasons.append(gettext("BGG's users rate it {rating}.").format(rating=number(game.bgg_rating, 1)))
    if game.minutes:
        if game.minutes <= _SHORT:
            takes = ngettext("It takes only {count} minute.", "It takes only {count} minutes.", game.minutes)
        else:
            takes = ngettext("It takes about {count} minute.", "It takes about {count} minutes.", game.minutes)
        reasons.append(takes.format(count=number(game.minutes)))
    old, new = suggestion.friendless_before, suggestion.friendless_after
    if new > old:
        earns = gettext("One play earns {points} points, and lifts your Friendless score from {old} to {new}.")
    else:
        earns = gettext("One play earns {points} points.")
    return [*reasons, earns.format(points=number(points(game.plays), 1), old=number(old), new=number(new))]


def answer_message(answered: Answered) -> Reply:
    """It takes the nudge's place, so it keeps the buttons that still make sense."""
    if answered.reply in ("snooze", "stop", "enough"):
        return _rhythm_message(answered)
    # Translators: in place of a title, as in "I won't suggest that game again."
    nudge_id, name = answered.nudge.nudge_id, bold_title(answered.title or gettext("that game"))
    controls: list[Control]
    if answered.wish:
        text = wish_text(answered.wish)
        take_back = button(gettext("Take it back"), "nudge", nudge_id, "unwish")
        controls = [take_back if answered.wish.by_hand else _id_play_that(nudge_id)]
    elif answered.reply == "never":
        text = gettext("I won't suggest {game} again.").format(game=name)
        controls = [button(gettext("Take it back"), "nudge", nudge_id, "allow")]
    elif answered.reply == "allow":
        text, controls = gettext("Taken back: I may suggest {game} again.").format(game=name), []
    else:
        played = we_played_this("played_nudge", nudge_id)
        enjoy = gettext("✅ Enjoy {game}! Afterwards, press **{button}**, or name the others with `/played`.")
        text, controls = enjoy.format(game=name, button=played.label), [played]
        if answered.has_club:
            controls.append(offer_it(answered.nudge.game_id))
    reply = Reply.of(None, text).row([*controls, _another(nudge_id)])
    if answered.reply == "never" and answered.is_own_game:
        reply.footer(gettext("`/game` can undo that later, too."))
    return reply.row(_snooze_and_stop(nudge_id) if answered.can_snooze else [])


def _rhythm_message(answered: Answered) -> Reply:
    controls: list[Control] = [button(gettext("My settings"), "settings")]
    if not answered.member.nudged:
        text = gettext("Nudges by DM are off, so I'll suggest a game only when you ask with `/nudge`.")
    elif answered.reply == "snooze":
        snoozed = ngettext("Snoozed: no nudges for {count} day.", "Snoozed: no nudges for {count} days.", SNOOZE.days)
        text = snoozed.format(count=number(SNOOZE.days))
        controls += _snooze_and_stop(answered.nudge.nudge_id)
    else:
        text = gettext("Nudges are off. `/settings` turns them on again.")
    return Reply.of(None, text, controls)


def cheer_message(cheer: Notice, nudge_id: int) -> Reply:
    return notices_message([cheer]).row([_stop(nudge_id, "enough")])
