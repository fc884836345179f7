"""I'd play that."""

from bot.services.wishes import OwnWish
from bot.ui.controls import Button, button
from bot.ui.reply import Reply
from bot.ui.text import bold_title


def id_play_that(game_id: int) -> Button:
    """For any message: it answers privately, and leaves the message alone."""
    return button("I'd play that", "wish", game_id)


def wish_message(wish: OwnWish) -> Reply:
    controls = []
    if wish.by_hand:
        controls.append(button("Take it back", "set_wish", wish.game.id, 0))
    elif not wish.wanted:
        controls.append(button("I'd play that", "set_wish", wish.game.id, 1, style="primary"))
    return Reply.of(None, wish_text(wish), controls)


def wish_text(wish: OwnWish) -> str:
    name = bold_title(wish.game.name)
    if wish.by_hand:
        text = f"Noted: you'd play {name}. I'll favour it at a games night when you are there."
        return text if wish.seen_by_club else f"{text} The club sees your wishes only once you are on its boards."
    if wish.wanted:
        return f"Taken back here, but your collection still marks {name} as “want to play”."
    return f"Taken back: {name} is no longer among the games you'd play."
