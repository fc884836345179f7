"""What can be wrong with a catalogue. Each check yields a line for each fault, which names the string."""

import re
from string import Formatter

from tests.languages.marked import Marked

DESCRIPTION_LIMIT, COMMAND_LIMIT = 100, 8_000


def _placeholders(text):
    try:
        return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}
    except ValueError:
        return "a stray brace"


_KEPT = {
    "placeholders": _placeholders,
    "code spans": lambda text: (sorted(re.findall(r"`[^`]*`", text)), text.count("`")),
    "commands": lambda text: set(re.findall(r"(?<![\w/}:)<])/[a-z]+", text)),
    "bold markers": lambda text: text.count("**"),
    "addresses": lambda text: set(re.findall(r"https?://[^\s)>]*[\w/]", text)),
}


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _entries(catalogue):
    return {Marked(*_forms(each.id), context=each.context or ""): each for each in catalogue if each.id}


def faults_in_english(marked):
    plurals = {}
    for each in sorted(marked):
        if each.plural and _placeholders(each.text) != _placeholders(each.plural):
            yield f"the singular's and the plural's placeholders differ: {each.text!r}"
        if each.plural and plurals.setdefault(each.text, each.plural) != each.plural:
            yield f"has two plurals: {each.text!r}"


def gaps(catalogue, marked):
    entries = _entries(catalogue)
    # gettext finds a sentence under its singular, so one that is also counted has just that entry.
    counted = {Marked(each.text) for each in marked if each.plural}
    yield from (f"missing: {each.text!r}" for each in sorted(marked - counted - entries.keys()))
    yield from (f"no longer in the source: {each.text!r}" for each in sorted(entries.keys() - marked))
    yield from (f"no longer in the source: {_forms(each.id)[0]!r}" for each in catalogue.obsolete.values())
    for english, entry in entries.items():
        forms = [form for form in _forms(entry.string) if form.strip()]
        if len(forms) < (catalogue.num_plurals if english.plural else 1):
            yield f"empty: {english.text!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {english.text!r}"


def differences(catalogue):
    for english, entry in _entries(catalogue).items():
        for form in filter(None, _forms(entry.string)):
            for what, found_in in _KEPT.items():
                if all(found_in(form) != found_in(each) for each in _forms(entry.id)):
                    yield f"{what} differ: {english.text!r} → {form!r}"


def long_controls(catalogue, room):
    """`room` is pairs of a marked string and the characters that Discord allows it."""
    for english, limit in sorted(set(room)):
        entry = catalogue.get(english.text, english.context or None)
        for form in _forms(entry.string) if entry else []:
            if len(form) > limit:
                yield f"past {limit} characters: {english.text!r} → {form!r}"


def wording_of(command):
    """The descriptions and the choices' names in a command's JSON."""
    yield command["description"]
    yield from (choice["name"] for choice in command.get("choices", []))
    for option in command.get("options", []):
        yield from wording_of(option)


def unmarked_wording(commands, marked, never_translated):
    known = {each.text for each in marked if not each.context} | set(never_translated)
    for command in commands:
        for text in wording_of(command):
            if text not in known and re.search("[A-Za-z]", text):
                yield f"unmarked in /{command['name']}: {text!r}"


def _untranslated_length(command):
    values = sum(len(str(choice["value"])) for choice in command.get("choices", []))
    return len(command["name"]) + values + sum(map(_untranslated_length, command.get("options", [])))


def long_commands(catalogues, commands):
    """Towards a command's total, Discord counts each text in whichever language makes it longest."""
    for command in commands:
        total = _untranslated_length(command)
        for english in wording_of(command):
            translations = [_forms(entry.string)[0] for each in catalogues if (entry := each.get(english))]
            longest = max([english, *translations], key=len)
            total += len(longest)
            if len(longest) > DESCRIPTION_LIMIT:
                yield f"past {DESCRIPTION_LIMIT} characters in /{command['name']}: {english!r} → {longest!r}"
        if total > COMMAND_LIMIT:
            yield f"past {COMMAND_LIMIT} characters in all: /{command['name']}"
