"""BGG's XML, reduced to the few fields that we use."""

import html
import io
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, iterparse

from friendless.errors import BadFile
from friendless.shelf.games import MAX_COUNT, MAX_GAMES, MAX_ID, Game, Play, Shelf, clean_title, merge_copies, play_day

_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
# BGG has sent entities that XML does not define, and a browser's copy has bare ampersands.
_STRAY_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#0*(?:9|1[03]|3[2-9]|[4-9]\d|[1-9]\d{2,5}));)")
_ENTITY = re.compile(r"&#?\w+;")


class Refusal(BadFile):
    """Well-formed, but an error or a notice in place of data."""

    @property
    def blames_user(self) -> bool:
        return bool(re.search(r"invalid (username|object or user|get list)", str(self), re.IGNORECASE))


class PlaysPage(NamedTuple):
    total: int
    records: int  # on this page, readable or not
    plays: list[Play]


class Profile(NamedTuple):
    bgg_id: int
    name: str
    text: str  # all that the user has typed there; searched for a proof code and never stored


class Poll(NamedTuple):
    recommended: tuple[int, ...] = ()
    best: tuple[int, ...] = ()


def collection(data: bytes) -> Shelf:
    copies, expansions_seen = [], False
    for item in _elements(data, "item", "items", "a collection"):
        subtype = item.get("subtype")
        if subtype is None and item.get("type") in ("boardgame", "boardgameexpansion"):
            raise BadFile("This XML describes games, but is not anyone's collection.")
        expansion = subtype == "boardgameexpansion"
        expansions_seen |= expansion
        status = item.find("status")
        if (expansion or subtype == "boardgame") and status is not None and status.get("own") == "1":
            copies.append(_game(item, status, expansion))
            if len(copies) > MAX_GAMES:
                raise BadFile(f"The collection has more than the limit of {MAX_GAMES:,} games.")
    return Shelf(merge_copies(copies), expansions_known=expansions_seen)


def _game(item: Element, status: Element, expansion: bool) -> Game:
    name = _text(item.findtext("name") or "")
    count = item.findtext("numplays")
    if count is None:
        raise BadFile("This collection has no play counts. Ask BGG for it again without brief=1.")
    game_id, plays = _whole(item.get("objectid"), MAX_ID), _whole(count, MAX_COUNT)
    if not game_id or plays is None:
        raise BadFile(f"The {'play count' if game_id else 'id'} of “{name}” is not a usable number.")
    stats = _child(item, "stats")
    rating = _child(stats, "rating")
    return Game(
        id=game_id,
        name=name,
        plays=plays,
        expansion=expansion,
        rating=_rating(rating.get("value")),
        bgg_rating=_rating(_child(rating, "average").get("value")),
        min_players=_whole(stats.get("minplayers"), MAX_COUNT) or None,
        max_players=_whole(stats.get("maxplayers"), MAX_COUNT) or None,
        minutes=_whole(stats.get("playingtime") or stats.get("maxplaytime"), MAX_COUNT) or None,
        want_to_play=status.get("wanttoplay") == "1",
        for_trade=status.get("fortrade") == "1",
        preordered=status.get("preordered") == "1",
    )


def plays(data: bytes) -> PlaysPage:
    [page] = [_page(root) for root in _elements(data, "plays", "plays", "a list of plays")]
    return page


def _page(root: Element) -> PlaysPage:
    records, found = root.findall("play"), []
    for play in records:
        play_id, game_id = _whole(play.get("id"), 2**63), _whole(_child(play, "item").get("objectid"), MAX_ID)
        if play_id and game_id:
            quantity = _whole(play.get("quantity", "1"), MAX_COUNT) or 0
            found.append(Play(play_id, game_id, play_day(play.get("date", "")), quantity))
    return PlaysPage(_whole(root.get("total"), MAX_ID) or 0, len(records), found)


def profile(data: bytes) -> Profile | None:
    """None for an unknown user, whom BGG gives an ordinary reply with an empty id."""
    [(bgg_id, name, typed)] = [
        (_whole(user.get("id"), MAX_ID), user.get("name", ""), [field.get("value", "") for field in user])
        for user in _elements(data, "user", "user", "a user")
    ]
    return Profile(bgg_id, name, "\n".join(typed)) if bgg_id else None


def polls(data: bytes) -> dict[int, Poll]:
    found = {}
    for item in _elements(data, "item", "items", "a list of games"):
        recommended, best = [], []
        for row in item.iterfind("poll[@name='suggested_numplayers']/results"):
            votes = {each.get("value"): _whole(each.get("numvotes"), MAX_ID) or 0 for each in row}
            top, fine, poor = (votes.get(verdict, 0) for verdict in ("Best", "Recommended", "Not Recommended"))
            if (players := _whole(row.get("numplayers"), 100)) and top + fine > poor:  # the last row is like "4+"
                recommended.append(players)
                if top > max(fine, poor):
                    best.append(players)
        if game_id := _whole(item.get("id"), MAX_ID):
            found[game_id] = Poll(tuple(recommended), tuple(best))
    return found


def _elements(data: bytes, tag: str, root_tag: str, expected: str) -> Iterator[Element]:
    """Each `tag` element, emptied after use. Only reading to the end proves that the document is whole."""
    data = data[max(data.find(b"<"), 0) :].translate(None, _CONTROLS)
    if re.search(rb"<(!doctype\s+)?html", data[:1000], re.IGNORECASE):
        raise BadFile(f"This is a web page, not {expected} in XML.")
    if b"<!DOCTYPE" in data:
        raise BadFile("XML with a DOCTYPE is not accepted: BGG's never has one.")
    events = iterparse(io.BytesIO(_STRAY_AMPERSAND.sub(b"&amp;", data)))
    try:
        for _, element in events:
            if element.tag == tag:
                if (error := element.find("error")) is not None:
                    raise _refusal(error)
                yield element
                element.clear()
    except (ParseError, LookupError, ValueError) as error:
        raise BadFile(f"The XML is cut off or damaged ({error}).") from None
    root: Element = events.root  # type: ignore[attr-defined]
    if root.tag in ("errors", "error", "message", "div"):
        raise _refusal(root)
    if root.tag != root_tag:
        raise BadFile(f"This XML holds “{clean_title(root.tag)}”, not {expected}.")


def _refusal(notice: Element) -> Refusal:
    return Refusal(f"BGG answered “{clean_title(notice.get('message') or ' '.join(notice.itertext()))}” with no data.")


def _child(parent: Element, tag: str) -> Element:
    child = parent.find(tag)
    return Element(tag) if child is None else child


def _text(text: str) -> str:
    """Some of BGG's text is escaped twice."""
    return clean_title(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text)


def _whole(text: str | None, most: int) -> int | None:
    try:
        number = int(text or "")
    except ValueError:
        return None
    return number if 0 <= number <= most else None


def _rating(text: str | None) -> float | None:
    try:
        rating = float(text or "")
    except ValueError:  # N/A
        return None
    return rating if 0 < rating <= 10 else None
