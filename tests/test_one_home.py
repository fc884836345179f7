"""Each of two questions has one home: which game is this, and what did the club play? These lists say who may help."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def importers_of(name):
    """The modules of the source that import this name."""
    found = set()
    for package in ("friendless", "storage", "bot", "cogs"):
        for file in (ROOT / package).rglob("*.py"):
            source = file.read_text(encoding="utf-8")
            imports = (
                [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
                if name in source
                else []
            )
            if any(alias.name == name for node in imports for alias in node.names):
                found.add(file.relative_to(ROOT).as_posix())
    return found


def outside(found, *allowed):
    assert found, "the name has changed, so this guards nothing"
    return {module for module in found if not module.startswith(allowed)}


def test_only_the_resolver_matches_a_title_to_a_game():
    """Any other module asks `ClubGames`. Readers of files and of typed text make ids, and storage indexes them."""
    assert not outside(
        importers_of("typed_id"),
        "friendless/club/identity.py",
        "friendless/shelf/",
        "bot/sources/",
        "bot/services/search.py",
        "bot/services/cupboard.py",
        "cogs/shelf_edits.py",
        "friendless/plays/statistics.py",
        "storage/",
    )
    assert not outside(
        importers_of("Namesakes"),
        "friendless/club/identity.py",
        "friendless/plays/",  # one person's own record, which no club has a say in
        "bot/services/search.py",
    )


def test_only_the_reader_adds_up_a_clubs_tables():
    """Any other module asks `storage.club_tables`."""
    assert not outside(
        importers_of("logged_plays"),
        "storage/club_tables.py",
        "storage/club_games.py",  # for their titles
        "storage/search.py",  # the same
        "storage/bgg_games.py",  # the same
        "storage/played",  # one play at a time
        "storage/club_history",  # to write a file's tables, and tell which are there already
        "storage/week.py",  # where a badge was earned
    )
    assert not outside(importers_of("each_once") | importers_of("played_elsewhere"), "storage/club_tables.py")
