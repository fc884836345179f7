"""What Discord lets through that it should not, and its faults that are not our bugs."""

import discord
import pytest

from tests.support import joined, posts, press, say, text_of


async def test_a_share_button_posts_only_where_the_member_may_write(stage):
    ann = await joined(stage, "ann")
    await say(stage, ann, "played", game="Go")
    board = await say(stage, ann, "leaderboard")
    channel = stage.client.get_channel(stage.channel.id)
    roles = stage.env.backend.get_guild(stage.guild.id).roles
    everyone = roles[channel.guild.default_role.id]
    everyone.permissions ^= discord.Permissions(send_messages=True).value
    assert "You can't write in this channel" in text_of(await press(ann, board, "Share"))
    assert not posts(stage)
    everyone.permissions ^= discord.Permissions(send_messages=True).value
    await press(ann, board, "Share")
    assert len(posts(stage)) == 1


async def test_a_channel_that_the_bot_cannot_see_is_linked_not_named(stage):
    ann = stage.member("ann", organiser=True)
    hidden = {
        stage.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        ann: discord.PermissionOverwrite(view_channel=True),
    }
    channel = stage.guild.create_text_channel("___hidden___", overwrites=hidden)
    reply = await say(stage, ann, "setup", channel=channel)
    assert f"I can't post in <#{channel.id}> yet" in text_of(reply)


async def test_a_command_for_servers_says_so_in_the_field_that_discord_reads(stage):
    tree = stage.client.tree
    for_servers = [command.to_dict(tree) for command in tree.get_commands() if command.guild_only]
    assert "cupboard" in [each["name"] for each in for_servers]
    assert all(each["contexts"] == [0] for each in for_servers)


async def test_a_missed_three_seconds_is_a_warning(stage, caplog):
    ann = stage.member("ann")
    stage.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await ann.slash(stage.channel, "friendless")
    await ann.autocomplete(stage.channel, "played", "game", "a")
    assert [record.levelname for record in caplog.records if "too late" in record.message] == ["WARNING"] * 2


@pytest.mark.parametrize(("status", "code", "words"), [(404, 10008, "was deleted"), (502, 0, "Discord had a fault")])
async def test_a_reply_that_cannot_be_finished_is_explained_in_private(stage, status, code, words):
    ann = stage.member("ann")
    stage.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    result = await ann.slash(stage.channel, "badges")
    [told] = [each for each in (result.response, *result.followups) if each and words in text_of(each)]
    assert told.flags.ephemeral
