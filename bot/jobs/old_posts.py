"""Recognising a weekly post that the first release sent. Its English is fixed, whatever today's posts say."""

import discord

from storage.posts import Post

_BOARD_TITLES = {
    "points": "Shelf points",
    "first_plays": "First plays",
    "variety": "Variety",
    "games_played": "Games played",
    "new_to_me": "New to me",
    "streak": "Weekly streak",
    "table_mate": "Table mate",
    "cfm": "CFM table",
    "friendless": "Friendless table",
}


def is_unmarked_copy(post: Post, message: discord.Message) -> bool:
    """It sent embeds, whose titles named the element and the week."""
    kind, _, key = (post.element or "").partition(":")
    name = f"{key.capitalize()} badges" if kind == "badges" else _BOARD_TITLES.get(key, "A quiet week")
    first, last = post.week.first, post.week.last
    start = f"{first.day}" if first.month == last.month else f"{first.day} {first:%b}"
    end = f"{last.day} {last:%b %Y}"
    return any(embed.title in (f"{name}, {start}–{end}", f"{name}, {end}") for embed in message.embeds)
