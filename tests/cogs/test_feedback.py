"""More and Less, what `/badges` puts first, and what a member's favourites and hidden things do."""

import discord
import pytest

from bot.demo.transcript import components
from bot.ui.controls import control_id
from friendless.pseudo import PSEUDO, START
from storage import schema
from tests.cogs.test_picks import picky, tick, wish
from tests.languages.proofreading import Names, faults_in_request
from tests.support import (
    button_ids,
    choose,
    dms,
    games,
    joined,
    labels,
    menu_ids,
    posts,
    press,
    rows_of,
    say,
    sections,
    set_up,
    text_of,
    title_of,
)

MORE, LESS = "More like this", "Less like this"
FAMILIES = ["badges:achievement", "badges:exploration", "badges:company", "badges:competition"]


def ticked(message):
    return [part["label"] for part in components(message) if part.get("emoji")]


async def pins_of(stage):
    return {row.element: row.pinned for row in await rows_of(stage, schema.preferences)}


@pytest.mark.parametrize("command", ["friendless", "badges", "nudge", "leaderboard"])
async def test_a_press_changes_its_own_message_and_can_be_changed(stage, command):
    ann, _ = await picky(stage)
    await say(stage, ann, "played", game="Game 1")
    reply = await say(stage, ann, command)
    text, buttons, pictures = text_of(reply), labels(reply), [await each.read() for each in reply.attachments]
    for label, note, response in [(LESS, "Noted: less of", -1), (MORE, "Noted: more of", 1), (MORE, "more of", 1)]:
        result = await ann.click(reply, label=label)
        changed = result.response
        assert (changed.id, result.followups) == (reply.id, [])
        [added] = [line for line in text_of(changed).splitlines() if line not in text.splitlines()]
        assert note in added and text_of(changed).replace(f"\n{added}", "") == text
        assert (labels(changed), ticked(changed)) == (buttons, [label])
        assert [await each.read() for each in changed.attachments] == pictures
        assert [row.response for row in await rows_of(stage, schema.showings)][-1] == response


async def test_a_public_message_and_an_old_embed_are_left_as_they_are(stage):
    ann, _ = await picky(stage)
    [less] = button_ids(await say(stage, ann, "badges"), LESS)
    row = discord.ui.ActionRow(discord.ui.Button(label=LESS, custom_id=less))
    view = discord.ui.LayoutView().add_item(discord.ui.Container(discord.ui.TextDisplay("For all"), row))
    old_view = discord.ui.View().add_item(discord.ui.Button(label=LESS, custom_id=less))
    view.stop(), old_view.stop()
    await stage.client.get_channel(stage.channel.id).send(view=view)
    await (await stage.client.create_dm(discord.Object(ann.id))).send(embed=discord.Embed(title="Old"), view=old_view)
    for presser, find in [(ann, lambda: posts(stage)[-1]), (ann.user, lambda: dms(ann)[0])]:
        [answer] = (await presser.click(find(), label=LESS)).followups
        assert answer.ephemeral and "Noted: less of" in text_of(answer)
        assert "Noted" not in text_of(find()) and not ticked(find())


async def test_a_change_of_mind_brings_a_favourite_back(stage):
    ann, _ = await picky(stage)
    await wish(stage, ann, pinned=["badges:company"])
    reply = await say(stage, ann, "badges")
    assert "no longer a favourite" in text_of(await press(ann, reply, LESS))
    await press(ann, reply, LESS)
    assert await pins_of(stage) == {}
    await stage.restart()
    assert "a favourite again" in text_of(await press(ann, reply, MORE))
    assert await pins_of(stage) == {"badges:company": True}


async def test_badges_lead_with_what_more_and_less_are_about_and_never_with_the_hidden(stage):
    ann, _ = await picky(stage)
    await say(stage, ann, "played", game="Game 1")  # which makes On a Roll the nearest, at 1 of 4
    assert "Next up: **On a Roll** · Competition badges" in text_of(await say(stage, ann, "badges"))
    await wish(stage, ann, hidden=["badges:competition"])
    reply = await say(stage, ann, "badges")
    assert "Next up: **Dust Buster** · Exploration badges" in text_of(reply)
    assert "On a Roll" not in reply.attachments[0].description and "BGG" not in text_of(reply)
    assert "less of **Exploration badges**" in text_of(await press(ann, reply, LESS))
    assert "· Achievement badges" in text_of(await say(stage, ann, "badges"))

    await wish(stage, ann, hidden=FAMILIES)
    reply = await say(stage, ann, "badges")
    assert "**Shrink Ripper**" in text_of(reply) and "You have hidden" in text_of(reply)
    assert (labels(reply), reply.attachments) == (["All badges"], [])


async def test_with_picks_off_favourites_wait_and_what_is_kept_can_be_seen_and_undone(stage):
    ann, _ = await picky(stage)
    await say(stage, ann, "played", game="Game 1")
    await wish(stage, ann, pinned=["badges:company", "board:streak"], hidden=["badges:competition"])
    favourite = title_of(await say(stage, ann, "leaderboard"))
    off = await press(ann, await press(ann, await say(stage, ann, "tastes"), "Switch off"), "Erase, but keep those")
    assert "Still hidden: Competition badges." in text_of(off) and "and Company badges." in text_of(off)
    assert title_of(await say(stage, ann, "leaderboard")) != favourite
    assert "**Dust Buster**" in text_of(await say(stage, ann, "badges"))

    assert "Still hidden" not in text_of((await ann.select(off, [], custom_id=control_id("pins", 0))).response)
    assert "**On a Roll**" in text_of(await say(stage, ann, "badges"))
    await press(ann, off, "Turn on personal picks")
    assert "**Good Company**" in text_of(await say(stage, ann, "badges"))


async def test_a_stranger_can_hide_something_without_turning_picks_on(stage):
    bo = stage.member("bo")
    off = await say(stage, bo, "tastes")
    changed = (await bo.select(off, ["challenges"], custom_id=menu_ids(off)[0])).response
    assert title_of(changed) == "Personal picks are off" and "Still hidden: Challenges." in text_of(changed)


@pytest.mark.both_databases
async def test_tastes_give_one_reason_which_is_the_latest(stage):
    async def line():
        lines = text_of(await say(stage, ann, "tastes")).splitlines()
        await stage.wait(minutes=1)
        return next(each for each in lines if "Company badges" in each)

    ann, question = await picky(stage)
    await tick(ann, question, "badges:company")
    assert await line() == "**Company badges** · You ticked this."
    await press(ann, await say(stage, ann, "nudge"), LESS)
    assert await line() == "**Company badges** · You asked for less of this."
    await press(ann, await press(ann, await say(stage, ann, "tastes"), "Say what appeals"), "None of them")
    assert (await line()).startswith("You did not tick: ")
    await wish(stage, ann, pinned=["badges:company"])
    assert sections(await say(stage, ann, "tastes"))["⭐ Your favourites"] == "**Company badges**"


async def test_the_fullest_nudge_has_six_buttons_and_the_rest_in_a_menu(stage):
    await set_up(stage)
    ann, _ = await picky(stage)
    await say(stage, ann, "settings", nudges=1, nudge_day=4)
    await stage.wait(days=2)
    assert labels(dms(ann)[0]) == ["We played this", "I'm in", "Another", MORE, LESS, "Stop nudges"]
    await press(ann.user, dms(ann)[0], MORE)
    assert (len(dms(ann)), ticked(dms(ann)[0])) == (1, [MORE])
    assert "night" in text_of(await choose(ann.user, dms(ann)[0], "Offer it at club night"))
    assert "won't suggest" in text_of(await choose(ann.user, dms(ann)[0], "Never this one"))
    await press(ann.user, dms(ann)[0], "Another")
    assert "30 days" in text_of(await choose(ann.user, dms(ann)[0], "Snooze"))


async def test_many_challenges_are_opened_from_a_menu(stage):
    ann = await joined(stage, "ann", games(0))
    for day in range(10, 15):
        choosing = await say(stage, ann, "challenge", by=f"{day} May")
        await ann.select(choosing, ["1"], custom_id=menu_ids(choosing)[0])
    overview = await say(stage, ann, "challenge")
    assert labels(overview) == ["Start: 10×10", "Start: Play these"]
    shown = await choose(ann, overview, "Your challenge “Play these”, by 12 May 2026")
    assert "12 May" in text_of(shown) and "Give up" in labels(shown)


async def test_a_dm_is_in_the_last_seen_language_and_the_clubs_challenge_in_the_servers(stage):
    organiser, ann = await set_up(stage), await joined(stage, "ann", games(0, 0))
    await say(stage, ann, "settings", nudges=1, nudge_day=4)
    stage.discord_languages |= {ann.id: PSEUDO, organiser.id: PSEUDO}
    assert START in text_of(await say(stage, organiser, "challenge", start="ten_by_ten", whose="club"))
    await say(stage, ann, "played", game="Game 1")
    await stage.next_post()
    assert START in title_of(dms(ann)[0]) and all(START in label for label in labels(dms(ann)[0]))
    assert "The club's 10×10 for 2026" in text_of(posts(stage, "This week")[0])


async def test_no_words_of_tastes_badges_or_challenges_are_unmarked_or_cut_short(stage):
    async def click(message, action):
        [found, *_] = [part["custom_id"] for part in components(message) if action in part.get("custom_id", "")]
        return read((await ann.click(message, custom_id=found)).response)

    def read(message):
        assert START in text_of(message)
        assert list(faults_in_request(message.components, names)) == []
        return message

    names = Names({"Game", "Powered", "by", "and"})  # a title, BGG's credit, and Babel's lists
    ann, question = await picky(stage)
    await say(stage, ann, "played", game="Game 1")
    stage.discord_languages[ann.id] = PSEUDO
    await tick(ann, question, "badges:company")
    await wish(stage, ann, pinned=["challenges"], hidden=["badges:competition"])
    await click(read(await say(stage, ann, "badges")), "respond")
    await click(await say(stage, ann, "badges"), "all_badges")
    await click(read(await say(stage, ann, "tastes")), "tastes|ask")
    await click(await click(await say(stage, ann, "tastes"), "tastes|off"), "erase_tastes|1|1")
    await click(read(await say(stage, ann, "challenge")), "ten_by_ten")
