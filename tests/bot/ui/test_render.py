import io
from enum import Enum
from types import SimpleNamespace

import discord
import pytest
from PIL import Image

from bot.demo.transcript import components
from bot.services.reasons import Reason
from bot.ui import notices, refusals
from bot.ui.controls import button, menu
from bot.ui.render import render
from bot.ui.reply import Reply
from friendless.played.changes import Objection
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
    assert set(refusals.WORDS) == {reason for kind in (*kinds, Objection) for reason in kind}
    assert set(notices.WORDS) == set(Code) - {Code.SENTENCE}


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
    assert "Powered by BGG" not in text_of(await say(stage, ann, "setup"))
    await linked(stage, "bo", games(0))
    for reply in [await say(stage, ann, "import", file=csv_file(games(0))), await say(stage, ann, "setup")]:
        assert text_of(reply).count("[Powered by BGG](https://boardgamegeek.com)") == 1
        assert await reply.attachments[-1].read() == logo.getvalue()
        galleries = [part["items"] for part in components(reply) if part["type"] == 12]  # a thumbnail would crop it
        assert [item["description"] for item in galleries[-1]] == ["Powered by BGG"]
    assert not (await say(stage, ann, "settings")).attachments


def drawn(reply, kind):
    return [part for part in render(reply, None)["view"].walk_children() if isinstance(part, kind)]


def list_of_games(how_many):
    reply = Reply("Games", controls=[button("Next", "page", 2)])
    for number in range(how_many):
        reply.item(f"Game {number}", button("Play", "play", number), "https://example.org/box.png")
    return reply


@pytest.mark.parametrize(("asked", "boxes", "shown"), [(7, 7, 7), (8, 0, 8), (12, 0, 12), (13, 0, 11), (200, 0, 11)])
def test_past_40_components_a_reply_loses_its_box_art_and_then_its_last_items(asked, boxes, shown):
    """Four are the container, title, row and Next. An item takes five with its box, and three without."""
    reply = list_of_games(asked)
    assert len(drawn(reply, discord.ui.Thumbnail)) == boxes
    assert [each.label for each in drawn(reply, discord.ui.Button)] == ["Play"] * shown + ["Next"]
    assert ("more than Discord can show" in drawn(reply, discord.ui.TextDisplay)[-1].content) == (shown < asked)


def test_too_many_controls_and_an_empty_menu_are_left_out():
    reply = Reply.of(None, "Hello", [menu("None", [], "pick"), *(button("Play", "play", n) for n in range(60))])
    assert len(drawn(reply, discord.ui.Button)) == 30
    assert not drawn(reply, discord.ui.Select)


def test_text_is_limited_in_bytes_too():
    [text] = drawn(Reply.of(None, "\n".join(["囲碁" * 19] * 100)), discord.ui.TextDisplay)
    assert 6_000 < len(text.content.encode()) <= 8_000
    assert text.content.endswith("more")


def test_a_file_that_discord_would_refuse_is_named_and_the_rest_is_sent():
    reply = Reply(None).attach("large.csv", bytes(10 * 2**20 + 1)).attach("small.csv", b"a")
    assert [file.filename for file in render(reply, None)["files"]] == ["small.csv"]
    assert "large.csv is too large" in drawn(reply, discord.ui.TextDisplay)[0].content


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
