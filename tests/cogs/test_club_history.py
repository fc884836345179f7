"""A file that names players becomes the club's history."""

import asyncio
import json
from datetime import timedelta

import pytest

from bot.demo.fake_bgg import Canned
from bot.demo.transcript import components
from bot.services import statistics
from bot.services.club_history import adding, answers
from bot.services.reasons import Refused
from friendless.played.table import Actor
from storage import club_history_tables, cupboard, schema
from tests.support import (
    HOSTILE,
    csv_file,
    games,
    joined,
    labels,
    linked,
    log_of,
    menu_ids,
    points_of,
    posts,
    press,
    rows_of,
    say,
    text_of,
)
from tests.tables import exported

ADD, OFFER = "Add to the club's history", "Offer it to the club"
# Places. Robert is Bo; Zelda and Yorick are guests, and nobody else was at the last table.
ROWS = [
    "Game,Date,Ann,Robert,Zelda,Yorick",
    "Game 1,2025-03-14,2,1,3,",
    "Game 1,2025-03-14,2,1,,",
    "Game 1,2025-03-21,1,2,,",
    "Game 2,2025-03-22,,2,1,",
    "Game 2,2025-03-28,,,1,2",
]


def sheet(*rows):
    return "log.csv", "\n".join(rows or ROWS).encode()


async def pick(member, message, name, user):
    """In the menu under that name."""
    parts = list(components(message))
    start = next(place for place, part in enumerate(parts) if part.get("content", "").startswith(f"**{name}**"))
    menu = next(part for part in parts[start:] if part.get("type") == 5)
    return (await member.select(message, [user] if user else [], custom_id=menu["custom_id"])).response


async def matching(stage, sender, file=None, **who):
    screen = await press(sender, await say(stage, sender, "import", file=file or sheet()), "Match the names")
    for name, user in who.items():
        screen = await pick(sender, screen, name, user)
    return screen


async def in_place(member, message, label):
    return (await member.click(message, label=label)).response


async def send(stage, sender, file=None, label=ADD, **who):
    return await in_place(sender, await matching(stage, sender, file, **who), label)


async def say_yes(stage, member):
    return (await member.click(posts(stage)[-1], label="That's me")).response


async def club_plays(stage):
    return (await statistics.of_club(stage.app, stage.guild.id, "all time")).review.plays


async def club(stage):
    ann = stage.member("Ann", organiser=True)
    await say(stage, ann, "settings", boards=True)
    return ann, await joined(stage, "Bo")


async def everything_stored(stage):
    return repr([await rows_of(stage, table) for table in schema.metadata.sorted_tables]).lower()


@pytest.mark.both_databases
async def test_a_groups_log_becomes_the_clubs_tables_and_each_member_says_thats_me_once(stage):
    ann, bo = await club(stage)
    await say(stage, ann, "cupboard import", file=csv_file(games(0, 0)))
    page = await send(stage, ann, Robert=bo)
    assert "3 plays count as yours" in text_of(page) and "The file has 5 plays" in text_of(page)
    assert await club_plays(stage) == 5
    assert await log_of(stage, ann) == {("Game 1", 14): 2, ("Game 1", 21): 1}
    assert await log_of(stage, bo) == {}
    assert "Bo" not in text_of(await say(stage, ann, "plays"))
    assert f"<@{bo.id}>, you are named" in text_of(posts(stage)[-1])

    assert "It names you in 4 plays" in text_of(await press(bo, posts(stage)[-1], "Show me first"))
    assert "It gives you 2 wins" in text_of(await say_yes(stage, bo))
    assert await log_of(stage, bo) == {("Game 1", 14): 2, ("Game 1", 21): 1, ("Game 2", 22): 1}
    page = text_of(await say(stage, ann, "game", game="Game 1"))
    assert "Champion: **Bo**, with 2 wins" in page and "3 times" in page
    assert "Champion" not in text_of(await say(stage, ann, "game", game="Game 2"))
    assert await club_plays(stage) == 5
    assert await points_of(stage, bo) == 0 and not await rows_of(stage, schema.credits)
    stored = await everything_stored(stage)
    assert not any(name in stored for name in ("zelda", "yorick", "robert"))


@pytest.mark.both_databases
async def test_sending_it_again_or_longer_doubles_nothing_and_each_sending_is_undone_by_itself(stage):
    ann, bo = await club(stage)
    first = await send(stage, ann, Robert=bo)
    await say_yes(stage, bo)
    again = await send(stage, ann, sheet(ROWS[0], *ROWS[:0:-1]))  # Robert is remembered
    assert "nothing new" in text_of(again) and "already had 5" in text_of(again)

    cy = await joined(stage, "Cy")
    longer = await send(stage, ann, sheet(*ROWS, "Game 1,2025-03-14,,1,2,"), Zelda=cy)
    assert await club_plays(stage) == 6
    for member in (bo, cy):
        await say_yes(stage, member)
    assert (await log_of(stage, bo))["Game 1", 14] == 3
    assert await log_of(stage, cy) == {("Game 1", 14): 2, ("Game 2", 22): 1, ("Game 2", 28): 1}
    assert "Champion: **Cy**, with 2 wins" in text_of(await say(stage, ann, "game", game="Game 2"))
    assert sorted(row.guests for row in await rows_of(stage, schema.logged_plays)) == [0, 0, 0, 0, 0, 1]
    assert not any(row.guest_won for row in await rows_of(stage, schema.logged_plays))

    await press(ann, await press(ann, longer, "Undo the whole file"), "Take it all back")
    assert await club_plays(stage) == 5 and await log_of(stage, cy) == {}
    assert (await log_of(stage, bo))["Game 1", 14] == 2
    assert sum(row.guest_won for row in await rows_of(stage, schema.logged_plays)) == 2
    await say(stage, bo, "played", game="Kites")
    await press(ann, await press(ann, first, "Undo the whole file"), "Take it all back")
    assert len(await rows_of(stage, schema.logged_plays)) == 1 and await log_of(stage, ann) == {}
    assert [row.name for row in await rows_of(stage, schema.titles)] == ["Kites"]
    assert "no longer here" in text_of(await say_yes(stage, cy))


async def test_a_members_file_changes_nothing_and_pings_nobody_until_an_organiser_adds_it(stage):
    ann, bo = await club(stage)
    page = await send(stage, bo, label=OFFER, Robert=bo)
    assert "Waiting for an organiser" in text_of(page) and "Add it" not in labels(page)
    offer = posts(stage)[-1]
    assert str(ann.id) not in text_of(offer) and not await rows_of(stage, schema.logged_plays)
    assert "organiser" in text_of(await press(await joined(stage, "Cy"), offer, "Look at it")).lower()
    [file] = await rows_of(stage, schema.history_files)
    with pytest.raises(Refused):
        await adding.accept(stage.app, Actor(bo.id, stage.guild.id + 1, organiser=True), file.file_id)

    await press(ann, await press(ann, offer, "Look at it"), "Add it")
    assert await club_plays(stage) == 5
    assert sum((await log_of(stage, bo)).values()) == 4 and await log_of(stage, ann) == {}
    await stage.wait(days=31)
    assert "Only an organiser can undo" in text_of(
        await press(bo, await press(bo, page, "Discard it"), "Take it all back")
    )


async def test_not_me_leaves_no_trace_and_the_club_keeps_its_tables(stage):
    ann, bo = await club(stage)
    await send(stage, ann, sheet(ROWS[0], f'"{HOSTILE}",2025-03-14,2,1,,', ROWS[3]), Robert=bo)
    page = await in_place(bo, await say_yes(stage, bo), "Not me")
    assert "None of it counts as yours" in text_of(page)
    for table in (schema.plays, schema.titles, schema.players, schema.player_names):
        assert not await rows_of(stage, table, member_id=bo.id)
    assert await club_plays(stage) == 2
    assert "nothing new" in text_of(await send(stage, ann, sheet(ROWS[0], ROWS[3]), Robert=bo))
    await press(bo, page, "That's me")
    assert sum((await log_of(stage, bo)).values()) == 2


@pytest.mark.both_databases
async def test_someone_who_never_answers_is_forgotten_and_can_be_asked_again(stage):
    ann, _ = await club(stage)
    di = stage.member("Di")
    await send(stage, ann, Robert=di)
    assert "names you in 4 plays" in text_of(await say(stage, di, "plays"))
    await stage.wait(days=15)
    assert str(di.id) not in await everything_stored(stage)
    assert await club_plays(stage) == 5
    assert "send it again" in text_of(await say_yes(stage, di))
    await send(stage, ann, Robert=di)
    await press(di, await say(stage, di, "plays"), "That's me")
    assert sum((await log_of(stage, di)).values()) == 4 and await club_plays(stage) == 5


async def test_plays_that_were_logged_or_imported_already_count_once(stage):
    ann, bo = await club(stage)
    await say(stage, ann, "played", game="Game 1", day="2025-03-21", player2=bo)
    await press(bo, await say(stage, bo, "plays"), "That's me")
    await say(stage, bo, "played", game="Game 2", day="2025-03-22")
    await say(stage, bo, "import", file=sheet("Date,Game", "2025-03-14,Game 1"))
    assert "already had 1" in text_of(await send(stage, ann, Robert=bo))
    await say_yes(stage, bo)
    assert await log_of(stage, bo) == {("Game 1", 14): 2, ("Game 1", 21): 1, ("Game 2", 22): 1}
    assert await club_plays(stage) == 5


async def test_a_table_that_is_logged_while_the_file_waits_is_not_counted_again(stage):
    ann, bo = await club(stage)
    await send(stage, ann, Robert=bo)
    post = posts(stage)[-1]
    await stage.wait(hours=1)
    await say(stage, bo, "played", game="Game 2", day="2025-03-22", guests=1)
    await press(bo, post, "That's me")
    assert (await log_of(stage, bo))["Game 2", 22] == 1
    assert await club_plays(stage) == 5

    await say(stage, bo, "played", game="Game 2", day="2025-03-23", guests=1)
    await say(stage, await joined(stage, "Cy"), "played", game="Game 1", day="2025-03-21", guests=1)
    assert await club_plays(stage) == 7  # another day; and a table whose seats are all taken


@pytest.mark.both_databases
async def test_the_clubs_statistics_have_the_logged_minutes_and_do_not_count_only_those_who_answered(stage):
    ann, bo = await club(stage)
    rows = ["2025-03-14,Go,Robert & Zelda", "2025-03-15,Go,Robert & Yorick"]
    await send(stage, ann, sheet("Date,Game,Players", *rows), Robert=bo)
    card = (await statistics.club_year(stage.app, stage.guild.id, 2025)).card
    assert card.subtitle.startswith("Our year") and card.tiles[-1] == ("2", "days")
    await say_yes(stage, bo)
    assert "1 member, and guests" in text_of(await say(stage, ann, "plays", club=True, period="2025"))

    own_log = sheet("Date,Game,Minutes", "2025-03-14,Go,150", "2025-03-20,Go,60")
    for member in (ann, bo):
        await say(stage, member, "import", file=own_log)
    assert (await statistics.of_club(stage.app, stage.guild.id, "2025")).minutes == 0  # two logs are private
    await say(stage, await joined(stage, "Cy"), "import", file=own_log)
    assert (await statistics.of_club(stage.app, stage.guild.id, "2025")).minutes == 210


@pytest.mark.parametrize(("rule", "champion"), [(None, "Ann"), ("lowest", "Bo"), ("unsaid", None)])
async def test_the_sender_says_who_won_in_a_sheet_of_scores(stage, rule, champion):
    ann, bo = await club(stage)
    screen = await matching(stage, ann, sheet("Date,Game,Player,Score", "2025-03-14,Go,Ann,61", "2025-03-14,Go,Bo,55"))
    if rule:
        screen = (await ann.select(screen, [rule], custom_id=menu_ids(screen)[0])).response
    await press(ann, screen, ADD)
    await say_yes(stage, bo)
    page = text_of(await say(stage, ann, "game", game="Go"))
    assert f"Champion: **{champion}**" in page if champion else "Champion" not in page


async def test_scores_decide_only_the_tables_that_name_no_winner(stage):
    ann, bo = await club(stage)
    rows = ["2025-03-14,Go,Ann (61) & Bo (55),", "2025-03-15,Go,Ann (61) & Bo (55),Bo"]
    assert "It gives you 1 win." in text_of(await send(stage, ann, sheet("Date,Game,Players,Winner", *rows)))
    assert "It gives you 1 win." in text_of(await say_yes(stage, bo))


async def test_a_name_that_was_matched_wrongly_has_one_seat(stage):
    ann, bo = await club(stage)
    cy = await joined(stage, "Cy")
    await send(stage, ann, Robert=cy)
    page = await say_yes(stage, cy)
    again = text_of(await send(stage, ann, Robert=bo))
    assert "nothing new" in again and f"here already with <@{cy.id}>" in again
    await press(cy, page, "Not me")
    await send(stage, ann, Robert=bo)
    assert "It gives you 2 wins" in text_of(await say_yes(stage, bo))
    assert sum((await log_of(stage, bo)).values()) == 4 and await club_plays(stage) == 5


async def test_a_shared_play_counts_for_a_copy_that_was_typed(stage):
    ann, bo = await joined(stage, "Ann"), await joined(stage, "Bo")
    await say(stage, ann, "shelf add", game="Game 1")
    screen = await pick(ann, await say(stage, ann, "import", file=bgstats([(stage.today, [2, 1])])), "Robert", bo)
    await press(ann, screen, "Log it for the table")
    assert await points_of(stage, ann) == 25.9


async def test_history_takes_no_points_unasked(stage):
    ann = stage.member("Ann", organiser=True)
    bo = await joined(stage, "Bo", games(0))
    await say(stage, ann, "cupboard import", file=csv_file(games(0, first_id=2)))
    for title in ("Game 1", "Game 2"):
        await say(stage, bo, "played", game=title)
    await send(stage, ann, Robert=bo)
    assert await points_of(stage, bo) == 51.8  # two first plays, of 25.9 each
    question = await say_yes(stage, bo)
    assert "**15.4** fewer" in text_of(question)  # a fourth play earns 10.5
    assert await points_of(stage, bo) == 51.8
    page = await in_place(bo, question, "Replace my points")
    assert await points_of(stage, bo) == 36.5
    await press(bo, page, "Not me")
    assert await points_of(stage, bo) == 51.8


async def test_a_cupboards_own_count_and_the_history_tell_of_the_same_plays(stage):
    ann, bo = await club(stage)
    await say(stage, ann, "cupboard import", file=csv_file(games(2, 7)))
    await send(stage, ann)
    await say(stage, bo, "played", game="Game 2")
    async with stage.app.db.read() as db:
        assert {game.name: game.plays for game in await cupboard.games(db, stage.guild.id)} == {
            "Game 1": 3,
            "Game 2": 8,
        }


async def test_the_sender_may_take_only_their_own_plays_or_all(stage):
    _, bo = await club(stage)
    question = await say(stage, bo, "import", file=sheet())
    assert "Whose plays are these?" in text_of(question) and await log_of(stage, bo) == {}
    [menu] = [part for part in components(question) if "options" in part]
    robert = next(each["value"] for each in menu["options"] if each["label"] == "Robert")
    reply = (await bo.select(question, [robert], custom_id=menu_ids(question)[0])).response
    assert "Added 4 plays" in text_of(reply)
    assert sum(row.wins for row in await rows_of(stage, schema.play_details)) == 2
    assert "Added 1 play" in text_of(
        await in_place(bo, await say(stage, bo, "import", file=sheet()), "I played them all")
    )


def bgstats(plays, owned=False):
    """Each play is a day and its players' ids, winner first. The file's keeper is Me."""
    return "play.bgsplay", json.dumps(
        {
            "userInfo": {"meRefId": 1},
            "players": [{"id": place, "name": name} for place, name in enumerate(["Me", "Robert", "Zelda"], start=1)],
            "games": [{"id": 1, "bggId": 1, "name": "Game 1", "copies": [{"statusOwned": owned}]}],
            "plays": [
                {
                    "uuid": f"{day} {ids}",
                    "gameRefId": 1,
                    "playDate": f"{day} 20:00:00",
                    "playerScores": [
                        {"playerRefId": each, "winner": each == ids[0], "score": str(60 - 10 * place)}
                        for place, each in enumerate(ids)
                    ],
                }
                for day, ids in plays
            ],
        }
    ).encode()


async def test_a_shared_play_is_logged_for_the_table_once(stage):
    ann, bo = await joined(stage, "Ann", games(0)), await joined(stage, "Bo", games(0))
    file = bgstats([(stage.today, [2, 1, 3])])
    screen = await pick(ann, await say(stage, ann, "import", file=file), "Robert", bo)
    await press(ann, screen, "Log it for the table")
    post = text_of(posts(stage)[-1])
    assert "Bo" in post and "60" in post and "Zelda" not in post
    assert await points_of(stage, ann) == await points_of(stage, bo) == 25.9
    await press(ann, await say(stage, ann, "import", file=file), "Log it for the table")
    [table] = await rows_of(stage, schema.logged_plays)
    assert (table.size, table.guests) == (3, 1) and len(posts(stage)) == 1

    await press(
        ann,
        await say(stage, ann, "import", file=bgstats([(stage.today - timedelta(3), [1, 2])])),
        "Log it for the table",
    )
    assert sum((await log_of(stage, bo)).values()) == 2


async def test_a_members_own_wins_and_scores_come_in_with_their_plays_and_count_once(stage):
    ann, bo = await club(stage)
    file = bgstats([("2025-03-01", [1, 2]), ("2025-03-01", [2, 3, 1]), ("2025-03-02", [1, 3])], owned=True)
    await say(stage, ann, "import", file=file)
    assert "You have 2 wins. Your best score is 60." in text_of(await say(stage, ann, "game", game="Game 1"))
    assert [(row[0], *row[-2:]) for row in await exported(stage, ann)] == [
        ("2025-03-01", "won", "60"),
        ("2025-03-01", "lost", ""),
        ("2025-03-02", "won", "60"),
    ]
    page = text_of(await say(stage, bo, "game", game="Game 1"))
    assert "60" not in page and "Champion" not in page
    await send(stage, ann, file, Robert=bo)
    assert "You have 2 wins." in text_of(await say(stage, ann, "game", game="Game 1"))
    assert [row[-1] for row in await exported(stage, ann)] == ["60", "40", "60"]


@pytest.mark.parametrize("rating", [0, 80])
async def test_the_reply_to_an_export_has_six_buttons_at_most(stage, rating):
    name, data = bgstats([("2025-03-01", [1, 2])], owned=True)
    export = json.loads(data)
    export["games"].append({"id": 2, "name": "Kites", "rating": rating, "copies": [{"statusOwned": True}]})
    found = labels(await say(stage, await joined(stage, "Ann"), "import", file=(name, json.dumps(export).encode())))
    assert len(found) <= 6 and {"Undo", "Match the names", "Let me tick them" if rating else "Unplayed"} <= set(found)


async def test_they_come_with_a_link_too(stage):
    players = '<player username="ann" score="44" win="1"/><player name="Zelda" score="50" win="0"/>'
    play = f'<play id="1" date="2025-03-01" quantity="1"><item objectid="1" name="Game 1"/><players>{players}</players>'
    stage.bgg.canned.append(Canned(body=f'<plays username="ann" total="1">{play}</play></plays>', path="plays"))
    ann, _ = await linked(stage, "ann", games(1))
    assert "You have 1 win. Your best score is 44." in text_of(await say(stage, ann, "game", game="Game 1"))
    assert "zelda" not in await everything_stored(stage)


async def test_the_clubs_exported_tables_are_nothing_new_to_it(stage):
    ann, bo = await club(stage)
    await send(stage, ann, Robert=bo)
    await say_yes(stage, bo)
    [file] = (await say(stage, ann, "export", club=True)).attachments
    assert "already had 5" in text_of(await send(stage, ann, ("tables.csv", await file.read())))


async def test_someones_own_export_gives_the_club_only_the_plays_with_clubmates(stage):
    ann, bo = await club(stage)
    file = bgstats([("2025-03-01", [1, 2]), ("2025-03-02", [1, 3]), ("2025-03-03", [1])], owned=True)
    page = await send(stage, ann, file, Robert=bo)
    assert "left out 2 plays with fewer than two members" in text_of(page)
    assert len(await rows_of(stage, schema.logged_plays)) == 1
    assert sum((await log_of(stage, ann)).values()) == 3


@pytest.mark.both_databases
async def test_presses_at_once_and_work_that_is_cut_short_double_nothing(stage, monkeypatch):
    ann, bo = await club(stage)
    monkeypatch.setattr(adding, "AT_A_TIME", 2)
    monkeypatch.setattr(answers, "AT_A_TIME", 2)
    await send(stage, bo, label=OFFER, Robert=bo)
    [file], organiser = await rows_of(stage, schema.history_files), Actor(ann.id, stage.guild.id, organiser=True)
    add = club_history_tables.add

    async def fails_at_the_second(db, file, rows, *rest):
        if rows[0][0]:
            raise RuntimeError
        return await add(db, file, rows, *rest)

    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(club_history_tables, "add", fails_at_the_second)
        await adding.accept(stage.app, organiser, file.file_id)
    both = await asyncio.gather(
        *(adding.accept(stage.app, organiser, file.file_id) for _ in "ab"), return_exceptions=True
    )
    assert sorted(type(each).__name__ for each in both) == ["Refused", "Sent"]
    await asyncio.gather(*(answers.thats_me(stage.app, ann.id, file.file_id) for _ in "ab"))
    assert await club_plays(stage) == 5 and sum((await log_of(stage, ann)).values()) == 3

    await answers.not_me(stage.app, ann.id, file.file_id)
    racing = answers.thats_me(stage.app, ann.id, file.file_id), answers.undo(stage.app, organiser, file.file_id)
    await asyncio.gather(*racing, return_exceptions=True)
    for table in (schema.logged_plays, schema.players, schema.plays, schema.history_people):
        assert not await rows_of(stage, table)
