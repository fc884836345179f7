from datetime import date

import pytest

from bot.services.statistics import club_year
from bot.ui.controls import Button
from bot.ui.render import render
from bot.ui.reply import Reply
from friendless.shelf.games import Game
from storage import schema
from tests.nights import choose
from tests.support import (
    HOSTILE,
    csv_file,
    games,
    joined,
    labels,
    linked,
    menu_ids,
    posts,
    press,
    rows_of,
    say,
    set_up,
    text_of,
    title_of,
    upload,
)

MAY, JUNE = date(2025, 5, 1), date(2025, 6, 1)


@pytest.mark.both_databases
async def test_a_members_year(stage):
    shelf = [Game(1, "Alder", 0, rating=9, minutes=60), Game(2, HOSTILE, 0, minutes=30), Game(3, "More", 0, True)]
    history = [(1, date(2024, 1, 1)), (1, MAY), (1, JUNE), *[(2, MAY)] * 4, (3, MAY)]
    ann, _ = await linked(stage, "ann", shelf, history=history)
    await say(stage, ann, "played", game="A friend's game")

    ever = await press(ann, await say(stage, ann, "plays"), "Statistics")
    assert "You have 8 plays · 3 games" in text_of(ever)
    assert "at least 5 hours" in text_of(ever)
    assert "2 more plays take it to 3: **A friend's game** ×2." in text_of(ever)
    assert "You should play **Alder**" in text_of(ever)
    year = (await ann.select(ever, ["2025"], custom_id=menu_ids(ever)[0])).response
    assert "You had 6 plays · 2 games · 2025" in text_of(year)
    assert "On 2 days · about 4 hours · 1 new game" in text_of(year)
    assert "1 May 2025, with 5 plays" in year.attachments[0].description

    picture = await press(ann, year, "Year in review")
    assert "6 plays · 2 games · 2 days · 4 hours" in picture.attachments[0].description
    assert posts(stage, "ann: 2025") == []
    await press(ann, picture, "Post it in the channel")
    [post] = posts(stage, "ann: 2025")
    assert "No plays have reached me yet" in text_of(await press(stage.member("bo"), post, "See my year"))
    more = await press(ann, year, "More")
    assert r"Nearly (3 or 4) · @everyone \*\*$x$" in text_of(more)
    assert "@everyone" not in str([more.components, post.components[0].to_dict()["components"][:2]])


@pytest.mark.both_databases
async def test_the_club_counts_each_table_once_and_only_its_boards(stage):
    organiser = await set_up(stage)
    ann, _ = await linked(stage, "ann", games(0, 0), history=[(1, MAY), (1, MAY), (2, JUNE)])
    bo, _ = await linked(stage, "bo", games(0), history=[(1, MAY)])
    await linked(stage, "outsider", [Game(9, "Secret", 0)], join=False, history=[(9, MAY)] * 5)
    cy = await joined(stage, "cy")
    await say(stage, ann, "played", game="Go", player2=bo)
    await say(stage, cy, "played", game="Go", guests=1)
    assert "The club had 2 plays · 1 game · 2026" in text_of(await say(stage, cy, "plays", club=True))

    assert "Too few to show" in text_of(await say(stage, cy, "plays", club=True, period="last year"))
    await linked(stage, "dee", games(0), history=[(1, MAY)])
    year = await say(stage, cy, "plays", club=True, period="last year")
    assert "The club had 3 plays · 2 games · 2025" in text_of(year)
    assert "3 players" in text_of(year)
    assert "Post it in the channel" not in labels(await press(cy, year, "Year in review"))
    theirs = await press(organiser, await say(stage, organiser, "plays", club=True, period="2025"), "Year in review")
    await press(organiser, theirs, "Post it in the channel")
    assert len(posts(stage, "Sample Club: 2025")) == 1
    assert (await club_year(stage.app, stage.guild.id, 2025)).card.most_played == [("Game 1", 2), ("Game 2", 1)]
    assert await club_year(stage.app, stage.guild.id, 2024) is None


async def test_no_plays_no_dates_one_play_and_slips(stage):
    ann = stage.member("ann")
    assert "/played" in text_of(await say(stage, ann, "plays", period="this year"))
    assert "Join the leaderboards" in labels(await say(stage, ann, "plays", club=True))
    assert labels(await say(stage, await joined(stage, "cy"), "plays", club=True)) == []
    await say(stage, ann, "played", game="Go")
    one = await say(stage, ann, "plays", period="this month")
    assert "You had 1 play · 1 game · January 2026" in text_of(one)
    assert not one.attachments

    bo = await joined(stage, "bo", games(3, 1))
    assert "4 plays have no date" in text_of(await say(stage, bo, "plays", period="2026"))
    assert "You have 4 plays · 2 games" in text_of(await say(stage, bo, "plays", period="all time"))
    assert "can't read “soon”" in text_of(await say(stage, bo, "plays", period="soon"))
    assert "still to come: 2062" in text_of(await say(stage, bo, "plays", period="2062"))
    assert "cannot be narrowed" in text_of(await say(stage, bo, "plays", period="2026", member=ann))
    offered = await bo.autocomplete(stage.channel, "plays", "period", "mar 2024")
    assert [(choice["name"], choice["value"]) for choice in offered] == [("March 2024", "2024-03")]


async def test_the_clubs_statistics_do_not_give_away_a_lone_member(stage):
    ann, nosy = await joined(stage, "ann"), stage.member("nosy")
    await say(stage, ann, "played", game="Secret")
    assert "Secret" in text_of(await say(stage, ann, "plays", club=True))
    assert "Fewer than three" in text_of(await say(stage, nosy, "plays", club=True))
    assert "Statistics of my plays" in labels(await say(stage, ann, "friendless"))


async def test_an_undone_import_leaves_no_mark_on_the_history_and_is_not_offered_as_an_undo(stage):
    ann = await joined(stage, "ann", games(0, 1, 2))
    await stage.wait(days=2)
    await upload(stage, ann, csv_file(games(*[0] * 80, first_id=100)))
    await stage.wait(days=1)
    await press(ann, await say(stage, ann, "settings"), "Undo my last import")
    assert [row.counts for row in await rows_of(stage, schema.shelf_figures)] == ["0:1 1:1 2:1"]
    assert "Bring back the import that I undid" in labels(await say(stage, ann, "settings"))


async def test_the_cull_list_spares_a_favourite_and_needs_no_dates(stage):
    shelf = [Game(1, "Loved", 0, rating=10), Game(2, "Dreary", 3, rating=2)]
    ann, _ = await linked(stage, "ann", shelf, history=[(1, date(2025, 6, 1))])
    more = await press(ann, await say(stage, ann, "friendless"), "More numbers")
    text = text_of(await press(ann, more, "Games to let go"))
    assert "Dreary" in text and "Loved" not in text


async def test_january_leads_to_last_years_review_and_on_to_others(stage):
    history = [(1, MAY), (2, JUNE), (1, date(2023, 3, 1))]
    ann, *_ = [(await linked(stage, name, games(0, 0), history=history))[0] for name in ("ann", "bo", "cy")]
    empty = await say(stage, ann, "plays", period="this year")
    assert "I have no plays from this period" in text_of(empty)
    review = await press(ann, empty, "2025 in review")
    assert title_of(review) == "ann: 2025 in games"
    assert title_of(await choose(ann, review, "Another year", "2023")) == "ann: 2023 in games"
    assert title_of(await say(stage, ann, "plays", club=True)) == "The club had 2 plays · 2 games · 2025"

    await say(stage, ann, "played", game="Go")
    assert "2025 in review" in labels(await say(stage, ann, "plays", period="this year"))
    await stage.wait(days=70)
    assert "2025 in review" not in labels(await say(stage, ann, "plays", period="this year"))


async def test_nobody_with_plays_is_told_that_none_have_reached_the_bot(stage):
    ann, _ = await linked(stage, "ann", games(0, 0), history=[(1, MAY)])
    none = await say(stage, ann, "plays", game="Game 2")
    assert text_of(none).startswith("You have no play of that game.")
    assert title_of(await press(ann, none, "My plays")) == "You have 1 play · 1 game"
    assert title_of(await say(stage, ann, "plays", game="Game 1")) == "You have 1 play of this game"
    assert "no plays from this period" in text_of(await say(stage, ann, "plays", period="June 2025"))
    bo, _ = await linked(stage, "bo", [*games(0), Game(3, "More", 0, True)], history=[(3, MAY)])
    assert "All your plays are of expansions" in text_of(await say(stage, bo, "plays", period="all time"))


@pytest.mark.parametrize(
    ("old_id", "heading"),
    [
        ("friendless|statistics_of|0|all time", "You have 2 plays · 1 game · all time"),
        ("friendless|statistics_of|0|2025", "You had 2 plays · 1 game · 2025"),
        ("friendless|statistics_of|0|May 2025", "You had 1 play · 1 game · May 2025"),
        ("friendless|statistics_more|0|June 2025", "Your games · June 2025"),
    ],
)
async def test_english_periods_in_older_buttons_still_work(stage, old_id, heading):
    ann, _ = await linked(stage, "ann", games(0), history=[(1, MAY), (1, JUNE)])
    await stage.client.get_partial_messageable(stage.channel.id).send(
        **render(Reply.of(None, "Old", [Button("Old", old_id)]), None)
    )
    assert title_of(await press(ann, stage.channel.history()[-1], "Old")) == heading


async def test_periods_are_offered_and_shown_in_the_readers_language_and_ids_hold_no_words(stage):
    ann, _ = await linked(stage, "ann", games(0), history=[(1, MAY)])
    stage.discord_languages[ann.id] = "de"
    offered = await ann.autocomplete(stage.channel, "plays", "period", "letzt")
    assert [choice["name"] for choice in offered] == ["letzten Monat", "letztes Jahr"]
    assert title_of(await say(stage, ann, "plays", period=offered[1]["value"])).endswith(" · 2025")
    may = await say(stage, ann, "plays", period="mayo de 2025")
    assert title_of(may).endswith(" · Mai 2025")
    assert "friendless|statistics_more|0|2025-05" in str(may.components)


async def test_only_games_from_bgg_bring_its_credit(stage):
    ann, _ = await linked(stage, "ann", games(0), history=[(1, MAY)])
    await say(stage, ann, "played", game="Granny's quiz")
    for period, is_credited in (("2025", True), ("2026", False)):
        found = await say(stage, ann, "plays", period=period)
        shown = [text_of(found), text_of(await press(ann, found, "Year in review"))]
        shown.append(text_of(await press(ann, found, "More")))
        assert ["Powered by BGG" in text for text in shown] == [is_credited] * 3
