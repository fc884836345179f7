"""A stand-in for Discord on a local port, for bots that run as real processes."""

import json
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from discord.utils import time_snowflake, utcnow

from tests.drills import payloads
from tests.drills.fake_gateway import FakeGateway

TOKEN = "sample-discord-token"
INTERACTION_TOKEN = "sample-interaction-token"


@dataclass
class Message:
    id: int
    channel_id: int
    body: dict
    reactions: dict = field(default_factory=lambda: defaultdict(set))

    @property
    def title(self):
        return self.body["components"][0]["components"][0]["content"].removeprefix("### ")

    def payload(self):
        return payloads.message(self.id, self.channel_id, self.body, self.reactions)


class FakeDiscord:
    def __init__(self, clubs=(), honour_nonces=True, show_history=True):
        """With neither nonces nor history, nothing can save a message from being sent twice."""
        self.url = ""
        self.gateway = FakeGateway(clubs)
        self.channels = defaultdict(dict)  # the messages in each, by id
        self.commands = []
        self.command_syncs = []  # the names in each
        self.answers = defaultdict(list)  # the messages that answered each interaction, by its token
        self.before_confirming = None  # awaited with the sender's pid and a message that is already in its channel
        self.refusals = {}  # the status with which to answer a method and the end of a path
        self._clubs = {club.guild_id: club for club in clubs}
        self._honour_nonces, self._show_history = honour_nonces, show_history
        self._by_nonce, self._files, self._last_id = {}, {}, 0

    def messages(self, club):
        return list(self.channels[club.channel_id].values())

    def add_message(self, channel_id, body):
        message = Message(self._new_id(), channel_id, body)
        self.channels[channel_id][message.id] = message
        return message

    async def react(self, club, message, user_id, emoji):
        message.reactions[emoji].add(user_id)
        event = payloads.reaction_event(club, message.id, user_id, emoji)
        await self.gateway.dispatch(club.guild_id, "MESSAGE_REACTION_ADD", event)

    async def slash(self, club, user_id, name, file=None, **texts):
        """Type a command. Returns the list in which its answers will gather."""
        new_id, attachment = self._new_id(), None
        if file:
            filename, self._files[new_id] = file
            links = dict.fromkeys(["url", "proxy_url"], f"{self.url}/files/{new_id}")
            attachment = {"id": str(new_id), "filename": filename, "size": len(self._files[new_id]), **links}
        token = f"{INTERACTION_TOKEN}-{new_id}"
        event = payloads.slash_command(new_id, token, club, user_id, name, texts, attachment)
        await self.gateway.dispatch(club.guild_id, "INTERACTION_CREATE", event)
        return self.answers[token]

    @asynccontextmanager
    async def running(self):
        site = web.Application(client_max_size=25 * 2**20)
        site.add_routes([web.get("/gateway", self.gateway.handle), web.get("/files/{file}", self._file)])
        for method, path, handler in self._routes():
            site.router.add_route(method, "/api/{pid}" + path, _as_json(handler, self.refusals))
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            self.gateway.url = f"{self.url.replace('http', 'ws')}/gateway"
            yield self
        finally:
            await runner.cleanup()

    def _routes(self):
        message = "/channels/{channel}/messages/{message}"
        return [
            ("GET", "/users/@me", _always(payloads.user(payloads.BOT_ID))),
            ("GET", "/oauth2/applications/@me", _always(payloads.application())),
            ("GET", "/gateway/bot", self._gateway_address),
            ("PUT", "/applications/{application}/commands", self._sync_commands),
            ("GET", "/applications/{application}/commands", self._list_commands),
            ("GET", "/guilds/{guild}", self._guild),
            ("GET", "/guilds/{guild}/members/{user}", self._member),
            ("POST", "/channels/{channel}/messages", self._post),
            ("GET", "/channels/{channel}/messages", self._history),
            ("GET", message, self._message),
            ("PATCH", message, self._edit),
            ("GET", message + "/reactions/{emoji}", self._reactors),
            ("PUT", message + "/reactions/{emoji}/@me", self._add_reaction),
            ("POST", "/interactions/{interaction}/{token}/callback", self._acknowledge),
            ("PATCH", "/webhooks/{application}/{token}/messages/@original", self._answer),
            ("POST", "/webhooks/{application}/{token}", self._answer),
        ]

    def _new_id(self):
        self._last_id = max(self._last_id + 1, time_snowflake(utcnow()))
        return self._last_id

    def _addressed(self, request):
        return self.channels[_number(request, "channel")][_number(request, "message")]

    async def _file(self, request):
        return web.Response(body=self._files[_number(request, "file")])

    async def _gateway_address(self, request):
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": {}}

    async def _sync_commands(self, request):
        commands = await request.json()
        self.command_syncs.append([command["name"] for command in commands])
        application = request.match_info["application"]
        self.commands = [{**command, "id": "1", "application_id": application} for command in commands]
        return self.commands

    async def _list_commands(self, request):
        return self.commands

    async def _guild(self, request):
        return payloads.guild(self._clubs[_number(request, "guild")])

    async def _member(self, request):
        return payloads.member(_number(request, "user"))

    async def _post(self, request):
        body = await _body(request)
        message = self._honour_nonces and body.get("enforce_nonce") and self._by_nonce.get(body["nonce"])
        if not message:
            message = self._by_nonce[body.get("nonce")] = self.add_message(_number(request, "channel"), body)
        if self.before_confirming:
            await self.before_confirming(_number(request, "pid"), message)
        return message.payload()

    async def _history(self, request):
        messages = self.channels[_number(request, "channel")].values() if self._show_history else []
        later = [message for message in messages if message.id > int(request.query["after"])]
        return [message.payload() for message in reversed(later[: int(request.query["limit"])])]

    async def _message(self, request):
        return self._addressed(request).payload()

    async def _edit(self, request):
        message, body = self._addressed(request), await _body(request)
        message.body |= body
        return message.payload()

    async def _reactors(self, request):
        users = sorted(self._addressed(request).reactions[request.match_info["emoji"]])
        later = [user for user in users if user > int(request.query.get("after", 0))]
        return [payloads.user(user) for user in later[: int(request.query["limit"])]]

    async def _add_reaction(self, request):
        self._addressed(request).reactions[request.match_info["emoji"]].add(payloads.BOT_ID)

    async def _acknowledge(self, request):
        if (await _body(request)).get("data", {}).get("components"):
            await self._answer(request)
        return {"interaction": {"id": request.match_info["interaction"]}}

    async def _answer(self, request):
        body = await _body(request)
        message = Message(self._new_id(), 0, body.get("data", body))
        self.answers[request.match_info["token"]].append(message)
        return message.payload()


def _as_json(handler, refusals):
    async def handle(request):
        status, reply = 401, {"message": "401: Unauthorized", "code": 0}
        refused = [
            code for (verb, end), code in refusals.items() if request.method == verb and request.path.endswith(end)
        ]
        if refused:
            status, reply = refused[0], {"message": "Refused", "code": 0}
        elif "token" in request.match_info or request.headers.get("Authorization") == f"Bot {TOKEN}":
            try:
                status, reply = 200, await handler(request)
            except ConnectionError:  # the bot was killed part-way through its request
                status = 400
        # discord.py reads JSON only if the type names no charset.
        headers = {"Content-Type": "application/json"}
        return web.Response(status=status, body=json.dumps(reply).encode(), headers=headers)

    return handle


def _always(reply):
    async def handle(request):
        return reply

    return handle


def _number(request, name):
    return int(request.match_info[name])


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])
