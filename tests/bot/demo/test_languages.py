import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.demo.labels import reads_as
from friendless import wording
from friendless.errors import FriendlessError

GERMAN = """
msgctxt "club night"
msgid "Join"
msgstr "Mitmachen"

msgid "Remove {count} game"
msgid_plural "Remove {count} games"
msgstr[0] "{count} Spiel entfernen"
msgstr[1] "{count} Spiele entfernen"
"""


@pytest.mark.parametrize(
    ("shown", "english", "language", "same"),
    [
        ("Join", "Join", "en", True),
        ("Join us", "Join", "en", False),
        ("Mitmachen", "Join", "de", True),
        ("Mitmachen", "Leave", "de", False),
        ("Leave", "Leave", "de", True),
        ("3 Spiele entfernen", "Remove {count} games", "de", True),
        ("⟦Jôîn⟧", "Join", "pseudo", True),
    ],
)
def test_a_control_is_found_by_its_english_wording(tmp_path, monkeypatch, shown, english, language, same):
    (tmp_path / "de.po").write_text(GERMAN, encoding="utf-8")
    monkeypatch.setattr(wording, "CATALOGUES", tmp_path)
    assert reads_as(shown, english, language) == same


def test_an_unknown_language_is_refused_with_the_known_ones():
    error = CliRunner().invoke(app, ["demo", "--language", "klingon"]).exception
    assert isinstance(error, FriendlessError)
    assert all(word in str(error) for word in ("klingon", "de,", "pseudo"))
