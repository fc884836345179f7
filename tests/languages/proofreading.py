"""Reading what the bot says in the pseudo-language, where every vowel of a marked sentence has an accent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.ui.reply import MOST_BUTTONS
from friendless.pseudo import END, PADDING, START

_SHOWN = {"content", "label", "placeholder", "description", "title", "name"}
_NOT_WORDS = re.compile(r"`[^`]*`|<[^<>]*>|https?://[^\s)]+|(?<![\w/])/[a-z]+|[\w-]+\.(?:csv|json|png|txt|xlsx|zip)\b")
_PLAIN_WORD = re.compile(r"(?<![^\W\d_])[A-Za-z]*[aeiouyAEIOUY][A-Za-z]*(?![^\W\d_])…?")
_INNERMOST = re.compile(f"{START}([^{START}{END}]*){END}")


@dataclass
class Names:
    """What is nobody's to translate."""

    words: set[str] = field(default_factory=set)  # of people's names and games' titles, which may be shortened
    phrases: list[str] = field(default_factory=list)  # only whole, since their words are everyday ones

    def has(self, word):
        return any(name.startswith(word[:-1]) for name in self.words) if word[-1] == "…" else word in self.words


def _objects(json) -> Iterator[dict]:
    if isinstance(json, dict):
        yield json
    if isinstance(json, dict | list):
        for child in json.values() if isinstance(json, dict) else json:
            yield from _objects(child)


def unmarked_words(text, names):
    text = text.replace("\u200b", "")
    for phrase in names.phrases:
        text = text.replace(phrase, " ")
    return [word for word in _PLAIN_WORD.findall(_NOT_WORDS.sub(" ", text)) if not names.has(word)]


def _is_a_name(phrase):
    """Of a badge, say, or the "3 more" that ends a list. A sentence, a count or a lower-case phrase is none."""
    words = phrase.rstrip(f"{PADDING} ")
    return bool(re.fullmatch(r"\d+ môré", words)) or (
        not re.search(r"^[^\W_]*(?<=\d) |[.:]$", words) and not words[:1].islower()
    )


def glued_phrases(text):
    """Each marked phrase that stands in another's slot, where no translator can make the two agree."""
    while found := _INNERMOST.search(text):
        before = text[: found.start()]
        if before.count(START) > before.count(END) and not _is_a_name(found[1]):
            yield found[1]
        text = before + found[1] + text[found.end() :]


def faults_in_text(text, names):
    for line in text.splitlines():
        if words := unmarked_words(line, names):
            yield f"unmarked {' '.join(words)!r} in {line!r}"
    yield from (f"glued {phrase!r} into {text!r}" for phrase in glued_phrases(text))
    if text.count(START) != text.count(END):
        yield f"cut short: {text!r}"


def faults_in_request(body, names):
    """`body` is the JSON of a message, a form, suggestions or an event, as it went to Discord."""
    parts = list(_objects(body))
    texts = [text for part in parts for key, text in part.items() if key in _SHOWN and isinstance(text, str)]
    for text in texts:
        yield from faults_in_text(text, names)
    buttons = [part["label"] for part in parts if part.get("type") == 2 and "label" in part]
    if len(buttons) > MOST_BUTTONS:
        yield f"{len(buttons)} buttons: {buttons}"


def faults_in_chart_text(text, box, picture, names):
    """`box` and `picture` are matplotlib's rectangles, in pixels."""
    yield from (f"chart: {fault}" for fault in faults_in_text(text, names))
    if not all(picture.padded(1).contains(*corner) for corner in box.corners()):
        yield f"chart: runs off the picture: {text!r}"
