"""I'd play that."""

from bot.services.wishes import OwnWish
from bot.ui.controls import Button, button
from bot.ui.reply import Reply
from bot.ui.text import bold_title
from friendless.wording import gettext


def id_play_that(game_id: int) -> Button:
    """For any message: it answers privately, and leaves the message alone."""
    return button(gettext("I'd play that"), "wish", game_id)


def wish_message(wish: OwnWish) -> Reply:
    controls = []
    if wish.by_hand:
        controls.append(button(gettext("Take it back"), "set_wish", wish.game.id, 0))
    elif not wish.wanted:
        controls.append(button(gettext("I'd play that"), "set_wish", wish.game.id, 1, style="primary"))
    return Reply.of(None, wish_text(wish), controls)


def wish_text(wish: OwnWish) -> str:
    if wish.by_hand:
        sentences = [gettext("Noted: you'd play {game}. I'll favour it at club night when you are there.")]
        if not wish.seen_by_club:
            sentences.append(gettext("Your clubmates see your wishes only once you have joined the leaderboards."))
    elif wish.wanted:
        sentences = [gettext("Taken back here, but your collection still marks {game} as “want to play”.")]
    else:
        sentences = [gettext("Taken back: {game} is no longer among the games you'd play.")]
    return " ".join(sentences).format(game=bold_title(wish.game.name))
