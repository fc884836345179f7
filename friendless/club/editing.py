"""Who may say what about a club's game."""

from typing import NamedTuple

from friendless.club.games import ClubGames, Detail
from friendless.club.identity import Place
from friendless.shelf.games import Title
from friendless.shelf.titles import is_bgg

FACTS = (Detail.PLAYERS, Detail.MINUTES, Detail.EXPANDS)


class Editor(NamedTuple):
    """An organiser, or a member of the boards."""

    member_id: int
    organiser: bool


def may_change(club: ClubGames, game_id: int, detail: Detail, editor: Editor) -> bool:
    """Anyone may fill a blank, and mend what they filled in. An owner may change a fact, and an organiser anything.

    An organiser's word stands against an owner's, since anyone can become an owner by adding the game.
    """
    if editor.organiser or detail not in FACTS:
        return editor.organiser
    is_owner = editor.member_id in club.owners(game_id)
    if edit := club.edit(game_id, detail):
        return edit.member_id == editor.member_id or (is_owner and edit.member_id is not None)
    return is_owner or _is_blank(club, game_id, detail)


def _is_blank(club: ClubGames, game_id: int, detail: Detail) -> bool:
    game = club.game(game_id)
    if detail == Detail.PLAYERS:
        return not game.min_players and not game.max_players
    if detail == Detail.MINUTES:
        return not game.minutes
    # Calling a game an expansion takes it off the club's lists, so of the cupboard's games that is no mere blank.
    in_cupboard = any(mention.place == Place.CUPBOARD for mention in club.mentions(game_id))
    return not club.expands(game_id) and (game.expansion or not (is_bgg(game.id) or in_cupboard))


def joined_titles(club: ClubGames, game_id: int) -> list[Title]:
    """The titles without a BGG id that are taken for this game."""
    found: dict[int, Title] = {}
    for mention in club.mentions(game_id):
        title_id = club.identities.title_of(mention.game.id)
        if mention.is_public and title_id != club.id_of(game_id):
            found.setdefault(title_id, Title(title_id, mention.game.name))
    return list(found.values())


def proper_title(club: ClubGames, game_id: int) -> str:
    """What the game is called, leaving aside the titles that are joined to it."""
    own = [each for each in club.mentions(game_id) if club.identities.title_of(each.game.id) == club.id_of(game_id)]
    return club.listed_name(game_id) or next(
        (each.game.name for each in own if each.is_public), club.given_name(game_id)
    )
