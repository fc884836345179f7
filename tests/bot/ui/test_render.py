import io
from enum import Enum
from types import SimpleNamespace

import discord
import pytest
from PIL import Image

from bot.demo.transcript import components
from bot.services.reasons import Reason
from bot.ui import notices, refusals
from storage import posts as stored_posts
from storage import schema
from storage.notices import Code
from tests.support import (
    check_discord_limits,
    csv_file,
    dms,
    games,
    linked,
    posts,
    press,
    rows_of,
    say,
    set_up,
    text_of,
)


async def test_every_code_has_words(stage):
    kinds = [
        kind
        for kind in Enum.__subclasses__()
        if kind.__module__.startswith("bot.") and kind.__name__.endswith("Reason")
    ]
    assert Reason in kinds
    assert set(refusals.WORDS) == {reason for kind in kinds for reason in kind}
    assert set(notices.WORDS) == set(Code)


def test_the_check_on_mentions_can_fail():
    pinging = SimpleNamespace(json={"components": [{"type": 10, "content": "@everyone"}]})
    with pytest.raises(AssertionError, match="could ping"):
        check_discord_limits([pinging])


async def test_bgg_is_credited_once_with_its_logo_and_only_beside_its_data(stage, tmp_path):
    logo = io.BytesIO()
    Image.new("RGB", (90, 30)).save(logo, "PNG")
    (tmp_path / "logo.png").write_bytes(logo.getvalue())
    await stage.restart(bgg_logo=tmp_path / "logo.png")
    ann = stage.member("ann", organiser=True)
    for reply in [await say(stage, ann, "import", file=csv_file(games(0))), await say(stage, ann, "setup")]:
        assert text_of(reply).count("[Powered by BGG](https://boardgamegeek.com)") == 1
        assert await reply.attachments[-1].read() == logo.getvalue()
        assert [part["description"] for part in components(reply) if part["type"] == 11] == ["Powered by BGG"]
    assert not (await say(stage, ann, "settings")).attachments


def old_buttons(*custom_ids):
    view = discord.ui.View(timeout=None)
    for custom_id in custom_ids:
        view.add_item(discord.ui.Button(label=custom_id, custom_id=custom_id))
    view.stop()
    return view


async def test_a_button_on_an_old_embed_still_works_and_turns_it_into_the_new_kind(stage):
    ann, _ = await linked(stage, "ann", games(*[0] * 22))
    action = f"friendless|unplayed_page|{ann.id}|2"
    channel = stage.client.get_channel(stage.channel.id)
    old = await channel.send("⏳", embed=discord.Embed(title="ann: waiting for a play"), view=old_buttons(action))
    changed = await press(ann, old, action)
    assert (changed.id, changed.content, changed.embeds) == (old.id, "", [])
    assert "Page 2 of 2" in text_of(changed)


@pytest.mark.logs_errors
@pytest.mark.parametrize(("played", "title"), [(False, "A quiet week"), (True, "Shelf points")])
async def test_a_post_that_the_first_release_sent_before_crashing_is_recognised(stage, monkeypatch, played, title):
    await set_up(stage)
    _, account = await linked(stage, "ann", games(0))
    if played:
        account.play(1, stage.today)
    sent = []

    async def send_as_embed(app, channel, *_, **__):
        sent.append(await channel.send(embed=discord.Embed(title=f"{title}, 29 Dec–4 Jan 2026")))
        raise RuntimeError("power cut")

    with monkeypatch.context() as patch:
        patch.setattr("bot.jobs.week.send", send_as_embed)
        await stage.next_post()
    await stage.wait(hours=1)
    async with stage.app.db.read() as db:
        assert (await stored_posts.weekly(db, stage.guild.id))[-1].message_id == sent[0].id
    assert not posts(stage, title)


@pytest.mark.logs_errors
async def test_so_is_a_nudge(stage, monkeypatch):
    ann, _ = await linked(stage, "ann", games(0, 0))
    await say(stage, ann, "settings", nudges=1)

    async def send_as_embed(app, channel, *_):
        await channel.send(embed=discord.Embed(title="How about it?"), view=old_buttons("friendless|nudge|1|in"))
        raise RuntimeError("power cut")

    with monkeypatch.context() as patch:
        patch.setattr("bot.jobs.nudges.send", send_as_embed)
        await stage.wait(days=1)
    await stage.wait(hours=1)
    assert [row.message_id for row in await rows_of(stage, schema.nudges)] == [message.id for message in dms(ann)]
    assert len(dms(ann)) == 1
