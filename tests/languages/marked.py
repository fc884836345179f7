"""What the source marks for translation, read from its syntax tree and so independently of Babel's extractor."""

import ast
import io
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract

ROOT = Path(__file__).parents[2]
_MARKERS = {"gettext": 1, "N_": 1, "pgettext": 2, "ngettext": 2}  # how many of the arguments are text
# Discord's limits on the first arguments of bot/ui/controls.py's makers.
_ROOM = {
    "Form": {"title": 45},
    "Field": {"label": 45, "example": 100},
    "button": {"label": 80},
    "Button": {"label": 80},
    "Option": {"label": 100},
    "menu": {"placeholder": 150},
    "PeopleMenu": {"placeholder": 150},
}


class Marked(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""


@cache
def sources():
    """But for those of decks and the terminal, which speak only English."""
    files = [file for package in ("bot", "cogs", "friendless", "storage") for file in (ROOT / package).rglob("*.py")]
    files = [file for file in files if file.parent.name not in ("decks", "cli")]
    texts = [file.read_text(encoding="utf-8") for file in sorted(files)]
    return [text for text in texts if "gettext" in text or "N_(" in text]


def _calls(tree, names):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", getattr(node.func, "attr", ""))) in names:
            yield name, node


def _marked(marker, texts):
    return Marked(texts[1], context=texts[0]) if marker == "pgettext" else Marked(*texts)


def _marked_under(tree):
    for marker, call in _calls(tree, _MARKERS):
        texts = call.args[: _MARKERS[marker]]
        if all(isinstance(each, ast.Constant) for each in texts):
            yield _marked(marker, [each.value for each in texts])


def marked_in(source):
    return set(_marked_under(ast.parse(source)))


@cache
def marked():
    return {each for source in sources() for each in marked_in(source)}


def extracted_from(source):
    """Babel reads tokens, so it takes `gettext("a" if x else "b")` for "ab", and may not look inside an f-string."""
    return {
        Marked(*([text] if isinstance(text, str) else text), context=context or "")
        for _, text, _, context in extract("python", io.BytesIO(source.encode()))
    }


def room_in(source):
    """The characters allowed to each string that is marked in a control's place, or in a variable that stands there."""
    tree, assigned = ast.parse(source), defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            assigned[ast.unparse(node.targets[0])].append(node.value)
    for maker, call in _calls(tree, _ROOM):
        given = dict(zip(_ROOM[maker], call.args, strict=False)) | {each.arg: each.value for each in call.keywords}
        for place in given.keys() & _ROOM[maker].keys():
            names = [node.id for node in ast.walk(given[place]) if isinstance(node, ast.Name)]
            # A local's name may be another's in the next function, so only one with a single meaning is followed.
            for value in [given[place], *(assigned[name][0] for name in names if len(assigned[name]) == 1)]:
                yield from ((each, _ROOM[maker][place]) for each in _marked_under(value))
