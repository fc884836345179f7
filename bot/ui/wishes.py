"""I'd play that."""

from bot.services.wishes import OwnWish
from bot.ui.controls import Button, button
from bot.ui.reply import Reply
from bot.ui.text import bold_title


def id_play_that(game_id: int) -> Button:
    """For any message: it answers privately, and leaves the message alone."""
    return button("I'd play that", "wish", game_id)


def wish_message(wish: OwnWish) -> Reply:
    name, game_id = bold_title(wish.game.name), wish.game.id
    if wish.by_hand:
        text = f"Noted: you'd play {name}. `/tonight` will favour it when you are there."
        if not wish.seen_by_club:
            text += " The club sees your wishes only once you are on its boards."
        return Reply.of(None, text, [button("Take it back", "set_wish", game_id, 0)])
    if wish.wanted:
        return Reply.of(None, f"Taken back here, but your collection still marks {name} as “want to play”.")
    again = button("I'd play that", "set_wish", game_id, 1, style="primary")
    return Reply.of(None, f"Taken back: {name} is no longer among the games you'd play.", [again])
