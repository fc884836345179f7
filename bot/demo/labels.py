"""Finding a button or a menu by its English wording, whatever language it is shown in."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from friendless import wording
from friendless.pseudo import PSEUDO, lengthened


@cache
def _translations(file: Path) -> dict[str, list[str]]:
    """In every context and plural form, since a label does not say which it was made with."""
    found: dict[str, list[str]] = defaultdict(list)
    if file.exists():
        with file.open("rb") as source:
            for entry in read_po(source):
                for english in [entry.id] if isinstance(entry.id, str) else entry.id:
                    found[english] += [entry.string] if isinstance(entry.string, str) else entry.string or []
    return found


def reads_as(shown: str, english: str, language: str) -> bool:
    """`english` is as in the source, so a `{placeholder}` in it stands for anything."""
    translations = _translations(wording.CATALOGUES / f"{language}.po").get(english, [])
    forms = [english, *([lengthened(english)] if language == PSEUDO else translations)]
    return any(re.fullmatch(".+".join(map(re.escape, re.split(r"\{\w+\}", form))), shown) for form in forms)
