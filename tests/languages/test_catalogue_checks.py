"""Each check, shown a small catalogue with its fault."""

import io

import pytest
from babel.messages.pofile import read_po

from tests.languages.catalogues import (
    differences,
    faults_in_english,
    gaps,
    long_commands,
    long_controls,
    unmarked_wording,
)
from tests.languages.marked import Marked, extracted_from, marked_in, room_in

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"\n'
SOURCE = 'gettext("Hello"), pgettext("verb", "Play"), ngettext("{count} game", "{count} games", n), gettext(title)'
GOOD = """
msgid "Hello"
msgstr "Hallo"

msgctxt "verb"
msgid "Play"
msgstr "Spielen"

msgid "{count} game"
msgid_plural "{count} games"
msgstr[0] "{count} Spiel"
msgstr[1] "{count} Spiele"
"""


def catalogue(entries):
    return read_po(io.StringIO(HEADER + entries))


def translating(english, translation):
    return catalogue(f'\nmsgid "{english}"\nmsgstr "{translation}"\n')


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ("", "", []),
        ('msgid "Hello"\nmsgstr "Hallo"', "", ["missing: 'Hello'"]),
        ("Hallo", " ", ["empty: 'Hello'"]),
        ("{count} Spiele", "", ["empty: '{count} game'"]),
        ('msgid "Hello"', '#, fuzzy\nmsgid "Hello"', ["fuzzy: 'Hello'"]),
        ("verb", "noun", ["missing: 'Play'", "no longer in the source: 'Play'"]),
        ('"Hallo"', '"Hallo"\n\nmsgid "Bye"\nmsgstr "Tschüss"', ["no longer in the source: 'Bye'"]),
        ('"Hallo"', '"Hallo"\n\n#~ msgid "Bye"\n#~ msgstr "Tschüss"', ["no longer in the source: 'Bye'"]),
    ],
)
def test_a_gap_is_named(old, new, faults):
    assert list(gaps(catalogue(GOOD.replace(old, new)), marked_in(SOURCE))) == faults


@pytest.mark.parametrize(
    ("english", "translation", "kinds"),
    [
        ("**{game}**: `/played` and/or {day}", "{day} und/oder `/played`: **{game}**", []),
        ("{game}", "{spiel}", ["placeholders"]),
        ("{game}", "{game} {", ["placeholders"]),
        ("{game}", "{game:d}", ["placeholders"]),
        ("Use `/played`", "Nimm `/gespielt`", ["code spans", "commands"]),
        ("Use `day:`", "Nimm `tag:`", ["code spans"]),
        ("Use /played", "Nimm /gespielt", ["commands"]),
        ("**Hello**", "**Hallo*", ["bold markers"]),
        ("[Help](https://example.org/a)", "[Hilfe](https://example.org/b)", ["addresses"]),
    ],
)
def test_a_difference_is_named(english, translation, kinds):
    faults = [f"{kind} differ: {english!r} → {translation!r}" for kind in kinds]
    assert list(differences(translating(english, translation))) == faults


@pytest.mark.parametrize("form", ["{count} Spiel", "{count} Spiele"])
def test_every_plural_form_needs_the_placeholders(form):
    faults = differences(catalogue(GOOD.replace(f'"{form}"', '"Ein Spiel"')))
    assert list(faults) == ["placeholders differ: '{count} game' → 'Ein Spiel'"]


def test_an_english_plural_must_match_its_singular():
    marked = {Marked("One game", "{count} games"), Marked("{n} die", "{n} dice"), Marked("{n} die", "{n} dies")}
    assert list(faults_in_english(marked)) == [
        "the singular's and the plural's placeholders differ: 'One game'",
        "has two plurals: '{n} die'",
    ]


def test_what_babel_misreads_is_noticed():
    assert extracted_from(SOURCE) == marked_in(SOURCE)
    assert extracted_from('gettext("a" if x else "b")') != marked_in('gettext("a" if x else "b")')


@pytest.mark.parametrize(
    "source",
    [
        'Form(gettext("Day"), "id", [])',
        'Field(example="3", label=gettext("Day"))',
        '_DAY = N_("Day")\nField(gettext(_DAY), "3")',
    ],
)
def test_a_form_has_45_characters(source):
    assert not list(long_controls(translating("Day", "x" * 45), room_in(source)))
    (fault,) = long_controls(translating("Day", "x" * 46), room_in(source))
    assert fault.startswith("past 45 characters: 'Day'")


def command(choices):
    option = {"name": "day", "description": "When", "choices": [{"name": "Today", "value": 1}] * choices}
    return {"name": "played", "description": "Log", "options": [option]}


@pytest.mark.parametrize("english", ["Log", "When", "Today"])
def test_a_description_or_choice_has_100_characters(english):
    assert not list(long_commands([translating(english, "x" * 100)], [command(1)]))
    (fault,) = long_commands([translating(english, "x" * 101)], [command(1)])
    assert fault.startswith(f"past 100 characters in /played: {english!r}")


def test_a_command_has_8000_characters_of_its_longest_translations():
    one, other = translating("Today", "x" * 100), translating("When", "x" * 100)
    assert not list(long_commands([one], [command(79)]))
    assert list(long_commands([one, other], [command(79)])) == ["past 8000 characters in all: /played"]


@pytest.mark.parametrize("english", ["Log", "When", "Today"])
def test_an_unmarked_description_or_choice_is_named(english):
    others = {Marked(text) for text in ("Log", "When", "Today") if text != english}
    assert list(unmarked_wording([command(1)], others, [])) == [f"unmarked in /played: {english!r}"]
    assert not list(unmarked_wording([command(1)], {*others, Marked(english)}, []))
