"""A stand-in for Discord's gateway: shards identify, get their servers, and then get events."""

import asyncio
from contextlib import suppress
from itertools import count

from aiohttp import WSMsgType, web

from tests.drills import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class FakeGateway:
    def __init__(self, clubs):
        self.url = ""
        self.identified = []  # the (shard, shard count) of each session, in order
        self.up = asyncio.Event()  # while it is clear, connections get no answer
        self.up.set()
        self._clubs, self._sockets, self._sequence = clubs, {}, count(1)

    async def hang_up(self, code):
        for socket in list(self._sockets.values()):
            await socket.close(code=code)

    async def dispatch(self, guild_id, event, data):
        """As on Discord, an event for a shard that is not connected is lost."""
        for shard, socket in list(self._sockets.items()):
            if _owns(shard, guild_id):
                await self._send(socket, event, data)

    async def handle(self, request):
        await self.up.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, frame.json())
        return socket

    async def _answer(self, socket, frame):
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == IDENTIFY:
            await self._start_session(socket, tuple(frame["d"]["shard"]))
        elif frame["op"] == RESUME:
            self._sockets[self.identified[int(frame["d"]["session_id"])]] = socket
            await self._send(socket, "RESUMED", {})

    async def _start_session(self, socket, shard):
        own = [club for club in self._clubs if _owns(shard, club.guild_id)]
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(club.guild_id), "unavailable": True} for club in own],
            "shard": shard,
            "session_id": str(len(self.identified)),
            "resume_gateway_url": self.url,
        }
        self.identified.append(shard)
        self._sockets[shard] = socket
        await self._send(socket, "READY", ready)
        for club in own:
            await self._send(socket, "GUILD_CREATE", payloads.guild(club))

    async def _send(self, socket, event, data):
        with suppress(ConnectionError):
            await socket.send_json({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})


def _owns(shard, guild_id):
    shard_id, shard_count = shard
    return (guild_id >> 22) % shard_count == shard_id
