"""Helpers for logging a table and changing it, as a member would."""

import csv
import io

from bot.demo.transcript import components
from tests.support import labels, press, say


async def pick(member, message, values):
    """From the message's one menu. Returns the changed message, or the private refusal."""
    [menu] = [part["custom_id"] for part in components(message) if "placeholder" in part]
    result = await member.select(message, values, custom_id=menu)
    refusals = [each for each in result.followups if each.ephemeral and not labels(each)]
    return refusals[0] if refusals else result.response


async def type_in(member, message, label, *texts):
    """Open a button's form, and fill its boxes in order."""
    return await send_form(member, await member.click(message, label=label), *texts)


async def send_form(member, opened, *texts):
    result = await member.submit_modal(opened, {f"text{place or ''}": text for place, text in enumerate(texts)})
    return result.response or result.followups[0]


async def add_result(member, post, winners=(), scores=()):
    card = await press(member, post, "Add result")
    if winners:
        card = await pick(member, card, [each if each == "guest" else str(each.id) for each in winners])
    return await type_in(member, card, "Scores", *scores) if scores else card


async def exported(stage, member, name="plays.csv", **options):
    """The rows of one of `/export`'s files, without its headings."""
    for file in (await say(stage, member, "export", **options)).attachments:
        if file.filename == name:
            return [tuple(row) for row in csv.reader(io.StringIO((await file.read()).decode("utf-8-sig")))][1:]
    return []
