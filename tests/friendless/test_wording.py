import asyncio
from datetime import date

from friendless import wording
from friendless.wording import and_list, day_name, gettext, ngettext, number, speaking

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "Hello"
msgstr "Grüß dich"

msgid "{count} game"
msgid_plural "{count} games"
msgstr[0] "{count} Spiel"
msgstr[1] "{count} Spiele"
"""


async def sample(language):
    with speaking(language):
        await asyncio.sleep(0)
        games = ngettext("{count} game", "{count} games", 1200).format(count=number(1200))
        return [gettext("Hello"), gettext("Not translated"), games, number(2.5, 2), and_list(["a", "b", "c"])]


async def test_two_languages_are_spoken_at_once(tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text(GERMAN, encoding="utf-8")
    monkeypatch.setattr(wording, "CATALOGUES", tmp_path)
    assert await asyncio.gather(sample("de"), sample(wording.ENGLISH)) == [
        ["Grüß dich", "Not translated", "1.200 Spiele", "2,50", "a, b und c"],
        ["Hello", "Not translated", "1,200 games", "2.50", "a, b and c"],
    ]


def test_a_day_comes_before_its_month():
    assert day_name(date(2026, 1, 1)) == "Thu 1 Jan"
