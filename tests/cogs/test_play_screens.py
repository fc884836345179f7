"""Plays and nights: whose language each message is in, and that none is crowded with buttons."""

from datetime import date

from bot.demo.transcript import components
from friendless.pseudo import START
from storage import guilds
from tests.nights import FOUR, choose, club_night, control, fresh, january, offer, owner, tables, we_played
from tests.support import games, joined, labels, linked, log_of, posts, press, say, text_of, title_of


def is_pseudo(message):
    return START in text_of(message)


async def press_action(member, message, action):
    [control_id, *_] = [part["custom_id"] for part in components(message) if f"|{action}|" in part.get("custom_id", "")]
    return await member.click(message, custom_id=control_id)


async def test_a_plays_post_stays_in_the_servers_language_whoever_presses(stage):
    ann, bo = await joined(stage, "ann", games(0)), stage.member("bo")
    stage.discord_languages |= {ann.id: "pseudo", bo.id: "pseudo"}
    logged = await ann.slash(stage.channel, "played", game="Game 1", player2=bo)
    pressed = await bo.click(logged.response, label="That's me")
    await stage.work()
    assert [is_pseudo(post) for post in posts(stage)] == [False, False]
    private = [each for each in (*logged.followups, *pressed.followups) if each.ephemeral]
    assert is_pseudo(private[0]) and is_pseudo(private[-1])
    assert is_pseudo(await press(bo, logged.response, "Change"))


async def test_a_nights_message_and_its_reminder_are_in_the_servers_language(stage):
    ann = await owner(stage, "ann", games(0, **FOUR))
    _, night = await club_night(stage, ann, stage.member("cy"))
    async with stage.app.db.write() as db:
        await guilds.change(db, stage.guild.id, language="pseudo")
    assert is_pseudo(await say(stage, ann, "tonight", guests=2, day="tomorrow"))
    assert is_pseudo((await press_action(stage.member("bo"), night, "seat")).response)
    assert not is_pseudo((await press_action(ann, night, "my_table")).response)
    await stage.go_to(january(3, 16))
    await stage.go_to(january(4, 12))
    assert [is_pseudo(post) for post in posts(stage)] == [True] * 4  # with the reminder, and the morning's question


async def test_a_shared_year_and_its_picture_are_in_the_servers_language(stage):
    ann, _ = await linked(stage, "ann", games(0), history=[(1, date(2025, 5, 1))])
    stage.discord_languages[ann.id] = "pseudo"
    own = (await press_action(ann, await say(stage, ann, "plays", period="2025"), "year_review")).response
    picture = own.attachments[0]
    assert is_pseudo(own) and START in picture.description
    drawn = await picture.read()
    await press_action(ann, own, "year_share")
    [post] = posts(stage)
    assert not is_pseudo(post) and START not in post.attachments[0].description
    assert await post.attachments[0].read() != drawn


async def test_what_a_crowded_post_leaves_out_is_behind_change(stage):
    ann, bo = await joined(stage, "ann", games(0)), stage.member("bo")
    post = await say(stage, ann, "played", game="Game 1", player2=bo)
    assert labels(post) == ["That's me", "Add result", "I was there too", "Not me", "Change", "Undo"]
    card = await press(ann, post, "Change")
    assert len(labels(card)) == 6
    assert "What else did ann and bo play" in text_of(await press(ann, card, "Another game, same people"))


async def test_a_long_list_of_plays_shares_one_menu(stage):
    ann = await joined(stage, "ann", games(*[0] * 8))
    for number in range(1, 9):
        await say(stage, ann, "played", game=f"Game {number}")
    listed = await say(stage, ann, "plays")
    assert labels(listed) == ["Previous", "Next", "Statistics"]
    option = control(listed, "Change a play…")["options"][0]
    await press(ann, await choose(ann, listed, "Change a play…", option["value"]), "Delete")
    assert {game for game, _ in await log_of(stage, ann)} == {f"Game {n}" for n in range(1, 9)} - {option["label"][:6]}


async def test_many_plays_of_one_game_on_one_day_share_one_menu(stage):
    ann = await joined(stage, "ann", games(0))
    await say(stage, ann, "played", game="Game 1")
    for _ in range(5):
        await press(ann, await say(stage, ann, "played", game="Game 1"), "It was another play")
    entry = await press(ann, await say(stage, ann, "plays"), "Change")
    assert labels(entry) == ["Back"]
    last = control(entry, "Change a play…")["options"][5]["value"]
    await press(ann, await choose(ann, entry, "Change a play…", last), "Delete")
    assert await log_of(stage, ann) == {("Game 1", 1): 5}


async def test_a_list_of_games_has_six_buttons_at_most_on_any_page(stage):
    ann = await owner(stage, "ann", games(*range(12), **FOUR))
    night = await say(stage, ann, "tonight", guests=2, day="tomorrow")
    assert labels(night) == ["Other games", "Join", "Maybe", "Leave", "Offer a table", "More…"]
    night = await press(ann, night, "Other games")
    assert labels(night) == ["Back", "Other games", "Join", "Maybe", "Leave", "More…"]
    assert "Offer a table" in labels(await press(ann, night, "More…"))
    await stage.wait(days=1)
    assert "Who played Game 6?" in text_of(await we_played(ann, fresh(stage, night), 1))


async def test_a_room_has_six_buttons_at_most_from_sign_up_to_the_morning(stage):
    hosts = [await owner(stage, f"host{n}", games(0, first_id=n, **FOUR)) for n in (1, 2, 3)]
    _, night = await club_night(stage)
    for game_id, host in enumerate(hosts, 1):
        await offer(host, night, game_id)
    await stage.work()
    night = fresh(stage, night)
    assert labels(night) == ["Join", "Maybe", "Leave", "Offer a table", "More…"]
    for place, option in enumerate(control(night, "Sit here…")["options"] * 2):
        night = await choose(await owner(stage, f"p{place}"), night, "Sit here…", option["value"])
    assert tables(night)["Game 2"] == {"host2", "p1", "p4"}

    await stage.go_to(january(3, 20))
    night = fresh(stage, night)
    assert labels(night) == ["We played this", "Join", "Leave", "Offer a table", "More…"]
    await press(hosts[1], await press(hosts[1], night, "We played this"), "Log it")
    await stage.work()
    night = fresh(stage, night)
    assert len(labels(night)) == 6
    assert "played **Game 2**" in text_of(await we_played(hosts[0], night, 1))
    await stage.go_to(january(4, 12))
    morning = posts(stage)[-1]
    assert title_of(morning).endswith("What was played") and len(labels(morning)) == 6


async def test_two_offers_of_one_member_share_a_menu(stage):
    ann = await owner(stage, "ann", games(0, 0, **FOUR))
    _, night = await club_night(stage)
    await offer(ann, night, 1)
    await press(stage.member("bo"), fresh(stage, night), "Sit here")
    await offer(ann, night, 2)
    panel = await press(ann, night, "More…")
    assert "You have offered **Game 1**" in text_of(await press(ann, panel, "Game 1"))
