"""A nudge, and the answers to it."""

from bot.services.club_nudges import Lenders
from bot.services.nudges import SNOOZE, Answered, Nudged
from bot.ui.challenges import progress_line
from bot.ui.controls import Button, Control, button
from bot.ui.highlights import with_highlight
from bot.ui.night import offer_it
from bot.ui.notices import notices_message
from bot.ui.played import we_played_this
from bot.ui.reply import Reply
from bot.ui.text import bold_title, box_facts, people, title
from bot.ui.wishes import wish_text
from friendless.club.challenges import Standing
from friendless.nudges import Suggestion
from friendless.plays.ledger import points
from friendless.shelf.games import Game
from friendless.wording import gettext, ngettext, number
from storage.notices import Notice

_NAMED = 4


def nudge_message(nudged: Nudged) -> Reply:
    suggestion, nudge_id = nudged.suggestion, nudged.nudge.nudge_id
    game = suggestion.game
    if nudged.lenders:
        lines = _to_borrow(game, nudged.lenders)
        controls = [_id_play_that(nudge_id)]
    else:
        lines = [_opening(suggestion), *(f"- {reason}" for reason in _reasons(suggestion))]
        controls = [
            we_played_this("played_nudge", nudge_id),
            button("I'm in", "nudge", nudge_id, "in", style="primary"),
        ]
    controls += [_another(nudge_id), button("Never this one", "nudge", nudge_id, "never")]
    if game.id > 0:
        lines.append(f"[See it on BGG](https://boardgamegeek.com/boardgame/{game.id})")
    reply = Reply(f"How about {title(game.name)}?").item("\n".join(lines), image=game.image).row(controls)
    if nudged.fans:
        fans = ngettext("🙋 {names} would play it.", "🙋 {names} would play it.", len(nudged.fans))
        reply.item(fans.format(names=people(nudged.fans, _NAMED)))
    if nudged.has_club and not nudged.lenders:
        reply.row([offer_it(game.id)])
    if nudged.challenge and not (nudged.highlight and isinstance(nudged.highlight.content, Standing)):
        reply.item(progress_line(nudged.challenge))
    with_highlight(reply, nudged.highlight).row(_snooze_and_stop(nudge_id) if nudged.can_snooze else [])
    return reply.credit_bgg() if game.id > 0 else reply


def _id_play_that(nudge_id: int) -> Button:
    return button(gettext("I'd play that"), "nudge", nudge_id, "wish", style="primary")


def _another(nudge_id: int) -> Button:
    return button("Another", "nudge", nudge_id, "another")


def _snooze_and_stop(nudge_id: int) -> list[Control]:
    return [button("Snooze", "nudge", nudge_id, "snooze"), button("Stop nudges", "nudge", nudge_id, "stop")]


def _opening(suggestion: Suggestion) -> str:
    if suggestion.last_played:
        return "It has been gathering dust."
    if suggestion.game.plays:
        return gettext("It is among your least played, and no recent play of it has reached me.")
    return "It is still waiting for its first play."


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
        sentence = gettext("- Log it in the server, and everyone at the table earns {points} shelf points.")
        lines.append(sentence.format(points=number(points(0), 1)))
    return lines


def _reasons(suggestion: Suggestion) -> list[str]:
    game, reasons = suggestion.game, []
    if suggestion.last_played:
        reasons.append(f"You last played it in {suggestion.last_played:%B %Y}.")
    if game.want_to_play:
        reasons.append("You marked it as one you want to play.")
    if game.rating and game.rating >= 6:
        reasons.append(f"You rated it {game.rating:g}.")
    elif game.bgg_rating and game.bgg_rating >= 6:
        reasons.append(f"BGG's users rate it {game.bgg_rating:.1f}.")
    if game.minutes:
        reasons.append(f"It takes {'only' if game.minutes <= 45 else 'about'} {game.minutes:,} minutes.")
    old, new = suggestion.friendless_before, suggestion.friendless_after
    lift = f", and lifts your Friendless score from {number(old)} to {number(new)}" if new > old else ""
    return [*reasons, f"One play earns {points(game.plays):.1f} shelf points{lift}."]


def answer_message(answered: Answered) -> Reply:
    """It takes the nudge's place, so it keeps the buttons that still make sense."""
    if answered.reply in ("snooze", "stop", "enough"):
        return _rhythm_message(answered)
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
        text = f"✅ Enjoy {name}! Afterwards, press **We played this**, or name the others with `/played`."
        controls = [we_played_this("played_nudge", nudge_id)]
        if answered.has_club:
            controls.append(offer_it(answered.nudge.game_id))
    reply = Reply.of(None, text).row([*controls, _another(nudge_id)])
    if answered.reply == "never" and answered.is_own_game:
        reply.footer(gettext("`/game` can undo that later, too."))
    return reply.row(_snooze_and_stop(nudge_id) if answered.can_snooze else [])


def _rhythm_message(answered: Answered) -> Reply:
    controls: list[Control] = [button("My settings", "settings")]
    if not answered.member.nudged:
        text = "Nudges by DM are off, so I'll suggest a game only when you ask with `/nudge`."
    elif answered.reply == "snooze":
        text = f"Snoozed: no nudges for {SNOOZE.days} days."
        controls += _snooze_and_stop(answered.nudge.nudge_id)
    else:
        text = "Nudges are off. `/settings` turns them on again."
    return Reply.of(None, text, controls)


def cheer_message(cheer: Notice, nudge_id: int) -> Reply:
    return notices_message([cheer]).row([button("Stop nudges", "nudge", nudge_id, "enough")])
