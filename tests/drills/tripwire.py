"""Inside a launched bot: counts its steps, and kills it with SIGKILL at a chosen one.

A step is the moment before an SQL write or its commit, or the moment before or after a request to Discord or BGG.
In a restore, so is the moment before a file is moved, linked or deleted.
Reads are left out, as dying at one leaves the same state as dying at the next step.
"""

import os
import re
import signal
import sys
from itertools import count
from pathlib import Path

import discord
import httpx
from discord.webhook.async_ import AsyncWebhookAdapter
from sqlalchemy import Engine, event


def lay(trigger, transactions=True, files=False):
    """Counting starts once the file `trigger` holds the number or description of the fatal step, or 0 for none."""
    numbers = count(1)

    def step(what):
        if Path(trigger).exists():
            number = next(numbers)
            print(f"step {number}: {what}", flush=True)
            if Path(trigger).read_text() in (str(number), what):
                os.kill(os.getpid(), signal.SIGKILL)

    @event.listens_for(Engine, "before_cursor_execute", retval=True)
    def before_statement(connection, cursor, statement, parameters, *_):
        if write := re.match(r"(?:INSERT INTO|UPDATE|DELETE FROM) (\w+)", statement):
            connection.info["wrote"] = True
            step(f"before a write to {write[1]}")
        return "SELECT 1" if statement.startswith("BEGIN") and not transactions else statement, parameters

    @event.listens_for(Engine, "commit")
    def before_commit(connection):
        if connection.info.pop("wrote", False):
            step("before a commit")

    def before_a_file_changes(name, _):
        if files and name in ("os.rename", "os.link", "os.remove"):
            step(f"before {name}")

    sys.addaudithook(before_a_file_changes)

    def watch(owner, method, describe):
        original = getattr(owner, method)

        async def watched(self, request, *args, **kwargs):
            step(f"before {describe(request)}")
            reply = await original(self, request, *args, **kwargs)
            step(f"after {describe(request)}")
            return reply

        setattr(owner, method, watched)

    watch(discord.http.HTTPClient, "request", _discord_request)
    watch(AsyncWebhookAdapter, "request", _discord_request)
    watch(httpx.AsyncHTTPTransport, "handle_async_request", lambda _: "a request")


def _discord_request(route):
    return "a send" if (route.method, route.path) == ("POST", "/channels/{channel_id}/messages") else "a request"
