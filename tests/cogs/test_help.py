import re

import pytest

from bot.demo.transcript import components
from tests.support import games, labels, linked, press, say, set_up, text_of

MENU = "friendless|help_topic"


async def pages(stage, member):
    """The text of `/help`, and of each topic in its menu."""
    reply = await say(stage, member, "help")
    [topics] = [part["options"] for part in components(reply) if part.get("custom_id") == MENU]
    found = {"first": text_of(reply)}
    for topic in topics:
        reply = (await member.select(reply, [topic["value"]], custom_id=MENU)).response
        found[topic["label"]] = text_of(reply)
    assert text_of((await member.select(reply, ["start"], custom_id=MENU)).response) == found["first"]
    return found


def commands_in(texts):
    return set(re.findall(r"`/(\w+)", "\n".join(texts)))


async def test_help_leads_with_four_things_and_its_menu_names_every_command(stage):
    found = await pages(stage, stage.member("org", organiser=True))
    assert re.findall(r"\*\*(.+?)\*\*", found.pop("first")) == [
        "Played something?",
        "Have games?",
        "What next?",
        "How is it going?",
    ]
    every = {command.name for command in stage.client.tree.get_commands() if hasattr(command, "description")}
    assert commands_in(found.values()) == every
    assert "`/shelf add`" in found["Your own games"]
    assert "`/setup`" in found["Running the club"]


async def test_a_member_is_not_told_of_organisers_commands(stage):
    found = await pages(stage, stage.member("ann"))
    assert "Running the club" not in found
    assert not commands_in(found.values()) & {"setup", "status", "insights", "approve"}


@pytest.mark.settings(bgg_token=None)
async def test_with_no_token_help_names_nothing_about_bgg_accounts(stage):
    named = commands_in((await pages(stage, stage.member("org", organiser=True))).values())
    assert {"import", "setup"} <= named
    assert not named & {"link", "approve"}


async def test_the_way_to_prove_a_shelf_is_only_one_that_works_here(stage):
    await set_up(stage, require_proof=True)
    ann, _ = await linked(stage, "ann", games(0))
    settings = await say(stage, ann, "settings")
    assert "leaderboards: **not yet**" in text_of(settings)
    assert "`/link`" in text_of(settings)
    assert "Join" not in labels(settings)

    await stage.restart(bgg_token=None)
    advice = text_of(await say(stage, ann, "settings"))
    assert "Ask an organiser" in advice
    assert not commands_in([advice]) & {"link", "approve"}


async def test_an_old_join_button_does_not_invite_someone_who_awaits_proof(stage):
    await set_up(stage, require_proof=True)
    ann = stage.member("ann")
    first, second = await say(stage, ann, "settings"), await say(stage, ann, "settings")
    joined = await press(ann, await press(ann, first, "Join"), "Join the leaderboards")
    assert "You're nearly in" in text_of(joined)
    again = await press(ann, second, "Join")
    assert "asks for proof" in text_of(again)
    assert labels(again) == []


async def test_in_a_dm_help_names_nothing_that_needs_a_server(stage):
    ann = stage.member("ann")
    reply = (await ann.user.slash("help")).response
    assert "played" in commands_in([text_of(reply)])
    assert not commands_in([text_of(reply)]) & {"tonight", "setup"}
