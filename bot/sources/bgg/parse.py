"""BGG's XML, reduced to the few fields that we use."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from bot.sources.results import table_of, typed_score, with_own_result
from friendless.errors import BadFile
from friendless.plays.files import NamedSeat, NamedTable, person_name
from friendless.shelf.catalogue import BggGame
from friendless.shelf.games import (
    MAX_COUNT,
    MAX_GAMES,
    MAX_ID,
    MAX_PLAYS,
    Game,
    Play,
    Shelf,
    Title,
    clean_title,
    merge_copies,
    play_day,
)
from friendless.wording import N_, Deferred

MAX_TAGS = 6_000_000
MAX_RECORDS = 2 * MAX_PLAYS
MAX_RECORD_BYTES = 2**20  # of one game or play, which also bounds how deep the XML can nest
_CHUNK_BYTES = 2**14
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
# BGG has sent entities that XML does not define, and a browser's copy has bare ampersands.
_STRAY_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#0*(?:9|1[03]|3[2-9]|[4-9]\d|[1-9]\d{2,5}));)")
_ANONYMOUS = "Anonymous player"  # as BG Stats posts one
_ENTITY = re.compile(r"&#?\w{1,32};")
_BOX_ART = re.compile(r"https://cf\.geekdo-images\.com/[\w/=:().,%+~-]{1,400}", re.ASCII)
TOO_MANY_GAMES = Deferred(N_("The collection has more games than the limit of {limit}."), limit=MAX_GAMES)


class Refusal(BadFile):
    """Well-formed, but an error or a notice in place of data."""

    def __init__(self, notice: str) -> None:
        super().__init__(Deferred(N_("BGG answered “{notice}” with no data."), notice=notice))
        self.notice = notice

    @property
    def blames_user(self) -> bool:
        return bool(re.search(r"invalid (username|object or user|get list)", self.notice, re.IGNORECASE))


class PlaysPage(NamedTuple):
    total: int
    records: int  # on this page, readable or not
    plays: list[Play]
    titles: list[Title]  # one for each game played
    tables: Sequence[NamedTable] = ()  # if they were asked for
    own_name: str | None = None  # at those tables


class Profile(NamedTuple):
    bgg_id: int
    name: str
    text: str  # all that the user has typed there; searched for a proof code and never stored


def collection(data: bytes) -> Shelf:
    copies, wanted, expansions_seen = [], {}, False
    _, items = _document(data, "items")
    for item in items:
        subtype = item.get("subtype")
        if subtype is None and item.get("type") in ("boardgame", "boardgameexpansion"):
            raise BadFile(Deferred(N_("This XML describes games, but is not anyone's collection.")))
        expansion = subtype == "boardgameexpansion"
        expansions_seen |= expansion
        status = item.find("status")
        if status is None or not (expansion or subtype == "boardgame"):
            continue
        if status.get("own") == "1":
            copies.append(_game(item, status, expansion))
        elif status.get("wanttoplay") == "1" and (game_id := _whole(item.get("objectid"), MAX_ID)):
            wanted[game_id] = Title(game_id, _text(item.findtext("name") or ""), expansion=expansion)
        if max(len(copies), len(wanted)) > MAX_GAMES:
            raise BadFile(TOO_MANY_GAMES)
    return Shelf(merge_copies(copies), expansions_known=expansions_seen, wanted=tuple(wanted.values()))


def _game(item: Element, status: Element, expansion: bool) -> Game:
    name = _text(item.findtext("name") or "")
    count = item.findtext("numplays")
    if count is None:
        raise BadFile(Deferred(N_("This collection has no play counts. Ask BGG for it again without brief=1.")))
    game_id, plays = _whole(item.get("objectid"), MAX_ID), _whole(count, MAX_COUNT)
    if not game_id:
        raise BadFile(Deferred(N_("The id of “{game}” is not a usable number."), game=name))
    if plays is None:
        raise BadFile(Deferred(N_("The play count of “{game}” is not a usable number."), game=name))
    stats = _child(item, "stats")
    rating = _child(stats, "rating")
    original = item.findtext("originalname")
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
        year=_whole(item.findtext("yearpublished"), 9999) or None,
        original_name=other_name(original and _text(original), name),
        weight=_rating(_child(rating, "averageweight").get("value")),
        image=box_art(item.findtext("thumbnail")),
    )


def box_art(address: str | None) -> str | None:
    """Only a picture on BGG's own host: an uploaded file could name any address."""
    address = (address or "").strip()
    return address if _BOX_ART.fullmatch(address) else None


def other_name(original: str | None, name: str) -> str | None:
    """The original title, where the game goes by another."""
    if not original or original.isspace():
        return None
    cleaned = clean_title(original)
    return None if cleaned == name else cleaned


def plays(data: bytes, most_tables: int = 0) -> PlaysPage:
    root, children = _document(data, "plays")
    records, found, titles = 0, [], {}
    tables: list[NamedTable] = []
    own_name = person_name(root.get("username") or "Me")
    for play in children:
        records += play.tag == "play"
        item = _child(play, "item")
        play_id, game_id = _whole(play.get("id"), 2**63 - 1), _whole(item.get("objectid"), MAX_ID)
        if play_id and game_id:
            quantity = _whole(play.get("quantity", "1"), MAX_COUNT) or 0
            minutes = _whole(play.get("length"), MAX_COUNT) or None
            seats, own = _seats(play, root, own_name)
            logged = Play(play_id, game_id, play_day(play.get("date", "")), quantity, minutes)
            found.append(with_own_result(logged, own, seats))
            if len(tables) < most_tables:
                tables.append(table_of(logged, seats or [NamedSeat(own_name)]))
            if game_id not in titles:
                expansion = item.find("subtypes/subtype[@value='boardgameexpansion']") is not None
                titles[game_id] = Title(game_id, _text(item.get("name", "")), expansion=expansion)
    return PlaysPage(_whole(root.get("total"), MAX_ID) or 0, records, found, list(titles.values()), tables, own_name)


def _seats(play: Element, root: Element, own_name: str) -> tuple[list[NamedSeat], NamedSeat | None]:
    """Everyone's, and that of the user whose plays these are."""
    seats, own = [], None
    counts_wins = play.get("nowinstats") != "1"
    for player in _child(play, "players"):
        is_own = any(player.get(key) == root.get(key) not in (None, "", "0") for key in ("userid", "username"))
        name = own_name if is_own else person_name(html.unescape(player.get("name") or player.get("username") or ""))
        won = counts_wins and player.get("win") == "1"
        seats.append(NamedSeat("" if name == _ANONYMOUS else name, won, typed_score(player.get("score", "")[:200])))
        if is_own:
            own = seats[-1]
    return seats, own


def profile(data: bytes) -> Profile | None:
    """None for an unknown user, whom BGG gives an ordinary reply with an empty id."""
    user, fields = _document(data, "user")
    typed = "\n".join(field.get("value", "") for field in fields)
    bgg_id = _whole(user.get("id"), MAX_ID)
    return Profile(bgg_id, user.get("name", ""), typed) if bgg_id else None


def things(data: bytes) -> list[BggGame]:
    """An id that is no game's gets an error in place of its item, which spoils none of the others."""
    _, items = _document(data, "items", errors_expected=True)
    found = {each.game.id: each for each in map(_thing, items) if each}
    return list(found.values())


def _thing(item: Element) -> BggGame | None:
    def number(tag: str, most: int = MAX_COUNT) -> int | None:
        return _whole(_child(item, tag).get("value"), most) or None

    primary_first = sorted(item.iterfind("name[@value]"), key=lambda name: name.get("type") != "primary")
    names = [_text(name.attrib["value"]) for name in primary_first if name.attrib["value"].strip()]
    game_id, expansion = _whole(item.get("id"), MAX_ID), item.get("type") == "boardgameexpansion"
    if not (game_id and names and (expansion or item.get("type") == "boardgame")):
        return None
    recommended, best = player_votes(item)
    game = Game(
        id=game_id,
        name=names[0],
        plays=0,
        expansion=expansion,
        min_players=number("minplayers"),
        max_players=number("maxplayers"),
        minutes=number("playingtime") or number("maxplaytime"),
        recommended_players=recommended,
        best_players=best,
        year=number("yearpublished", 9999),
        image=box_art(item.findtext("thumbnail")),
        weight=_rating(_child(item, "statistics/ratings/averageweight").get("value")),
    )
    # A link points inbound to what this expands, and outbound to what expands this.
    bases = (
        _whole(link.get("id"), MAX_ID) for link in item.iterfind("link[@type='boardgameexpansion'][@inbound='true']")
    )
    return BggGame(game, tuple(names[1:]), tuple(filter(None, bases)))


def player_votes(item: Element) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The player counts that BGG's voters recommend, and those of them that they find best."""
    recommended, best = [], []
    for row in item.iterfind("poll[@name='suggested_numplayers']/results"):
        votes = {each.get("value"): _whole(each.get("numvotes"), MAX_ID) or 0 for each in row}
        top, fine, poor = (votes.get(verdict, 0) for verdict in ("Best", "Recommended", "Not Recommended"))
        if (players := _whole(row.get("numplayers"), 100)) and top + fine > poor:  # the last row is like "4+"
            recommended.append(players)
            if top > max(fine, poor):
                best.append(players)
    return tuple(recommended), tuple(best)


def check_tags(data: bytes) -> None:
    if data.count(b"<") > MAX_TAGS:
        raise BadFile(Deferred(N_("The XML has more tags than the limit of {limit}."), limit=MAX_TAGS))


def _document(data: bytes, root_tag: str, *, errors_expected: bool = False) -> tuple[Element, Iterator[Element]]:
    """The root, and its children one by one. Only reading them to the end proves that the document is whole."""
    start = max(data.find(b"<"), 0)
    if re.search(rb"<(!doctype\s+)?html", data[start : start + 1000], re.IGNORECASE):
        raise BadFile(Deferred(N_("This is a web page, not BGG's XML.")))
    check_tags(data)
    elements = _root_then_children(_chunks(data, start))
    root = next(elements)
    if root.tag in ("errors", "error", "message", "div"):
        root.extend(list(islice(elements, 10)))
        raise _refusal(root)
    if root.tag != root_tag:
        # Translators: both are names of XML tags
        sentence = N_("This XML holds “{found}”, where BGG's has “{expected}”.")
        raise BadFile(Deferred(sentence, found=clean_title(root.tag), expected=root_tag))
    if errors_expected:
        elements = (child for child in elements if child.find("error") is None)
    return root, map(_unless_error, elements)


def _chunks(data: bytes, start: int) -> Iterator[bytes]:
    """Mended piece by piece, to spare memory. Each piece starts at a tag, so no entity is cut in two."""
    while start < len(data):
        end = data.find(b"<", start + _CHUNK_BYTES)
        end = len(data) if end < 0 else end
        _check_record(end - start)
        chunk = data[start:end].translate(None, _CONTROLS)
        if b"<!DOCTYPE" in chunk:
            raise BadFile(Deferred(N_("XML with a DOCTYPE is not accepted: BGG's never has one.")))
        yield _STRAY_AMPERSAND.sub(b"&amp;", chunk)
        start = end


def _root_then_children(chunks: Iterator[bytes]) -> Iterator[Element]:
    """A child leaves the tree once it is whole, so that only about one is ever held."""
    parser: XMLPullParser[Element] = XMLPullParser(["start"])
    root, records, held_bytes = None, 0, 0
    for chunk in chain(chunks, [None]):
        try:
            if chunk is None:
                parser.close()
            else:
                parser.feed(chunk)
            started = list(parser.read_events())
        except (ParseError, LookupError, ValueError):
            raise BadFile(Deferred(N_("The XML is cut off or damaged."))) from None
        if root is None and started:
            root = cast(tuple[str, Element], started[0])[1]
            yield root
        held_bytes += len(chunk or b"")
        if root is not None and (whole := root[:] if chunk is None else root[:-1]):
            del root[: len(whole)]
            records, held_bytes = records + len(whole), 0
            yield from whole
        _check_record(held_bytes)
        if records > MAX_RECORDS:
            raise BadFile(Deferred(N_("The XML has more entries than the limit of {limit}."), limit=MAX_RECORDS))


def _check_record(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise BadFile(Deferred(N_("This is not BGG's XML: one entry is larger than the limit of 1 MB.")))


def _unless_error(child: Element) -> Element:
    error = child if child.tag == "error" else child.find("error")
    if error is not None:
        raise _refusal(error)
    return child


def _refusal(notice: Element) -> Refusal:
    return Refusal(clean_title(notice.get("message") or " ".join(notice.itertext())))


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
