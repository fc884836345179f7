"""A made-up language for trying the bot: English with accents, 40% longer. What stays plain was never marked."""

import re
from gettext import NullTranslations
from math import ceil

PSEUDO = "pseudo"
START, END, PADDING = "⟦", "⟧", "ü"

_ACCENTS = str.maketrans("aeiouyAEIOUY", "àéîôûÿÀÉÎÔÛŸ")
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|<[^<>]*>|https?://[^\s)]+)")  # placeholders, commands, mentions, addresses


def lengthened(sentence: str) -> str:
    pieces = _KEPT.split(sentence)
    pieces[::2] = [words.translate(_ACCENTS) for words in pieces[::2]]
    padding = PADDING * (ceil(0.4 * len(sentence)) - len(START + END))
    in_words = re.sub(f"({PADDING}{{5}}){PADDING}(?=.)", r"\1 ", padding)  # so that a chart can wrap it
    return f"{START}{''.join(pieces)}{in_words}{END}"


class PseudoTranslations(NullTranslations):
    def gettext(self, message: str) -> str:
        return lengthened(message)

    def pgettext(self, context: str, message: str) -> str:
        return lengthened(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return lengthened(msgid1 if n == 1 else msgid2)
