"""The real catalogues. After changing a sentence, run scripts/update-translations and translate what is empty."""

from functools import cache

import pytest
from babel.messages.pofile import read_po

from bot.decks.reader import SampleDeck
from friendless.deck import OddsMethod
from friendless.deck.game import WayToPlay
from friendless.wording import CATALOGUES, ENGLISH, LANGUAGES, language_name
from tests.languages import catalogues
from tests.languages.marked import extracted_from, marked, marked_in, room_in, sources

TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
each_language = pytest.mark.parametrize("language", TRANSLATED)


@cache
def catalogue_of(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def room():
    return [each for source in sources() for each in room_in(source)]


def expect_none(faults):
    if listed := "\n".join(faults):
        pytest.fail(listed, pytrace=False)


def test_there_is_something_to_check():
    assert {"de", "es", "fr"} <= set(TRANSLATED)
    assert len(marked()) > 500
    assert {45, 80, 100, 150} == {limit for _, limit in room()}


def test_babel_extracts_what_is_marked_and_nothing_else():
    expect_none(
        f"mark plain strings, outside f-strings; Babel misreads: {each.text!r}"
        for source in sources()
        for each in marked_in(source) ^ extracted_from(source)
    )


def test_english_plurals_match_their_singulars():
    expect_none(catalogues.faults_in_english(marked()))


@each_language
def test_every_marked_string_is_translated_and_no_other(language):
    expect_none(catalogues.gaps(catalogue_of(language), marked()))


@each_language
def test_translations_keep_placeholders_commands_and_markup(language):
    expect_none(catalogues.differences(catalogue_of(language)))


@each_language
def test_translations_fit_their_forms_buttons_and_menus(language):
    expect_none(catalogues.long_controls(catalogue_of(language), room()))


@pytest.fixture
def commands(stage):
    found = [command.to_dict(stage.client.tree) for command in stage.client.tree.get_commands()]
    assert found
    return found


async def test_commands_descriptions_and_choices_are_marked(commands):
    deck_choices = [each.value for kind in (OddsMethod, WayToPlay, SampleDeck) for each in kind]
    expect_none(catalogues.unmarked_wording(commands, marked(), [*deck_choices, *map(language_name, LANGUAGES)]))


async def test_discord_will_take_the_translated_commands(commands):
    expect_none(catalogues.long_commands([catalogue_of(language) for language in TRANSLATED], commands))
