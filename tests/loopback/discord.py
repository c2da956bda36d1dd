"""Discord's REST API and gateway."""

import asyncio
import json
import re

from aiohttp import WSMsgType, web

from tests.loopback.base import Exchange, FakeServer, Seen, units
from tests.loopback.specs import discord_errors

TOKEN = "loopback.discord.token"
APPLICATION = "900"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_ROUTES = {
    ("get", "/users/@me"): "me",
    ("get", "/oauth2/applications/@me"): "application",
    ("get", "/gateway/bot"): "gateway",
    ("put", "/applications/{application_id}/commands"): "commands",
    ("post", "/interactions/{interaction_id}/{interaction_token}/callback"): "callback",
    ("patch", f"{_WEBHOOK}/messages/@original"): "edit",
    ("post", _WEBHOOK): "followup",
}
_EPHEMERAL = 64


def _user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def _json(body, status=200):
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class FakeDiscord(FakeServer):
    name = "discord"

    def __init__(self, validate=True, shards=1):
        super().__init__(validate)
        self.shards = shards
        self.commands = {}
        self.identified = []
        self.resumed = 0
        self.sockets = {}
        self._exchanges = {}
        self._originals = {}

    @property
    def settings(self):
        return {"token": TOKEN, "api_url": f"{self.url}/api/v10"}

    def chat_id(self, chat):
        return str(7000 + chat)

    # What people do.

    async def send(self, typed, user=1, chat=1, **details):
        """`/name text key=value` as a slash command: the text goes into its first field."""
        name, _, text = typed.removeprefix("/").partition(" ")
        known = {option["name"]: option for option in self.commands[name]["options"]}
        options = {}
        while (found := re.search(r"(?:^| )(\w+)=(\S+)$", text)) and found[1] in known:
            options[found[1]] = int(found[2]) if known[found[1]]["type"] == 4 else found[2]
            text = text[: found.start()]
        return await self.slash(
            name, ({next(iter(known)): text} if text else {}) | options, user, chat, **details
        )

    async def slash(self, name, options, user=1, chat=1, kind=2, **details):
        listed = [
            {"name": key, "type": 3, "value": value, "focused": kind == 4} for key, value in options.items()
        ]
        return await self.interact(
            kind, {"id": "1", "type": 1, "name": name, "options": listed}, user, chat, **details
        )

    async def message_menu(self, name, content, user=1, chat=1, **fields):
        data = {"id": "1", "type": 3, "name": name, "target_id": "5"}
        return await self.interact(
            2, data | {"resolved": {"messages": {"5": {"content": content, **fields}}}}, user, chat
        )

    async def submit(self, form, text, user=1, chat=1):
        field = {"type": 4, "custom_id": form["components"][0]["component"]["custom_id"], "value": text}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": field}]}
        return await self.interact(5, data, user, chat)

    async def click(self, message, payload, user=1):
        data = {"component_type": 2, "custom_id": payload}
        return await self.interact(3, data, user, message.chat, pressed=message)

    async def interact(self, kind, data, user, chat, pressed=None, locale="en-US", guild=1, channel_type=0):
        number = str(next(self.numbers))
        event = {
            "id": number,
            "application_id": APPLICATION,
            "type": kind,
            "token": f"t{number}",
            "version": 1,
        }
        event |= {"attachment_size_limit": 10 << 20, "data": data, "locale": locale}
        if chat is None or guild is None:
            channel = {
                "id": str(5000 + user) if chat is None else self.chat_id(chat),
                "type": 1,
                "recipients": [],
            }
            event |= {"user": _user(user), "channel": channel, "context": 1 if chat is None else 2}
        else:
            member = {
                "user": _user(user),
                "roles": [],
                "flags": 0,
                "permissions": str(32 * (user in self.admins)),
            }
            channel = {"id": self.chat_id(chat), "type": channel_type, "name": "chat", "position": 0}
            if channel_type == 11:
                metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01"}
                channel |= {"parent_id": self.chat_id(1), "owner_id": "1", "thread_metadata": metadata}
                channel |= {"message_count": 1, "member_count": 1}
            event |= {"guild_id": str(guild), "member": member, "channel": channel, "context": 0}
        if pressed:
            event["message"] = self._on_wire(pressed)
        exchange = self._exchanges[event["token"]] = Exchange(event, user, chat, pressed)
        await self.redeliver(exchange)
        return exchange

    async def redeliver(self, exchange):
        await self._dispatch(self.sockets[0], "INTERACTION_CREATE", exchange.event)

    async def drop_gateway(self, code=4000):
        self.ready.clear()
        await self.sockets[0].close(code=code)

    # What the bot does.

    async def handle(self, request):
        if request.path == "/":
            return await self._gateway(request)
        path = request.path.removeprefix("/api/v10")
        for (method, route), name in _ROUTES.items():
            found = re.fullmatch(re.sub(r"\{\w+\}", "([^/]+)", route), path)
            if found and method == request.method.lower():
                return await self._rest(request, name, route, found.groups())
        self.violations.append(f"Unknown route: {request.method} {path}")
        return _json({"message": "404: Not Found", "code": 0}, 404)

    async def _rest(self, request, name, route, parts):
        body, files = None, {}
        if request.content_type.startswith("multipart"):
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = {
                part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)
            }
        elif request.can_read_body:
            body = await request.json()
        self.calls.append((name, body))
        if self.validate:
            self.violations += discord_errors(request.method.lower(), route, body)
        if len(parts) < 2 and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        fault = self.fault(name)
        if not fault or fault[2]:
            arguments = (self._exchanges[parts[1]], body, files) if len(parts) == 2 else (body,)
            response = getattr(self, f"_on_{name}")(*arguments)
        return _json(fault[1], fault[0]) if fault else response

    def _on_me(self, _):
        return _json(_user(APPLICATION))

    def _on_application(self, _):
        about = {"id": APPLICATION, "name": "rhymebot", "description": "", "icon": None, "verify_key": ""}
        return _json(about | {"bot_public": True, "bot_require_code_grant": False, "owner": _user(1)})

    def _on_gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json(
            {"url": self.url.replace("http", "ws"), "shards": self.shards, "session_start_limit": limit}
        )

    def _on_commands(self, commands):
        self.commands = {command["name"]: command for command in commands}
        for command in commands:
            self.require(
                command["type"] != 1 or re.fullmatch(r"[a-z_]{1,32}", command["name"]), "Command name"
            )
        return _json([command | {"id": "1", "application_id": APPLICATION} for command in commands])

    def _on_callback(self, exchange, body, files):
        if exchange.acknowledged_after:
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        exchange.acknowledge()
        kind, data = body["type"], body.get("data") or {}
        if kind in (8, 9):
            exchange.other = data
            exchange.answer()
        else:
            self._originals[exchange] = exchange.pressed if kind in (6, 7) else self._new(exchange, data)
            exchange.thinking = kind in (5, 6)
            if not exchange.thinking:
                self._on_edit(exchange, data, files)
        return _json({"interaction": {"id": exchange.event["id"], "type": exchange.event["type"]}})

    def _on_edit(self, exchange, data, files):
        return self._write(exchange, self._originals[exchange], data, files)

    def _on_followup(self, exchange, data, files):
        return self._write(exchange, self._new(exchange, data), data, files)

    def _new(self, exchange, data):
        hidden = exchange.chat is None or (data.get("flags") or 0) & _EPHEMERAL
        self.messages.append(Seen(next(self.numbers), exchange.chat, exchange.user if hidden else None))
        return self.messages[-1]

    def _write(self, exchange, message, data, files):
        embeds = [embed["description"] for embed in data.get("embeds") or ()]
        rows = data.get("components") or []
        buttons = [button for row in rows for button in row["components"]]
        message.raw = "\n".join(filter(None, [data.get("content"), *embeds]))
        message.text = re.sub(r"\\(.)|[*`]", lambda found: found[1] or "", message.raw)
        message.buttons = {button["label"]: button["custom_id"] for button in buttons}
        message.files, message.wire = files, data
        self.require(message.raw.strip() or files, "An empty message")
        self.require(units(data.get("content") or "") <= 2000, "Content too long")
        self.require(
            sum(map(units, embeds)) <= 6000 and all(units(e) <= 4096 for e in embeds), "Embeds too long"
        )
        self.require(len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows), "Rows")
        self.require(len({button["custom_id"] for button in buttons}) == len(buttons), "Duplicate custom_id")
        self.require(
            all(len(b["custom_id"]) <= 100 and len(b["label"]) <= 80 for b in buttons), "Button too long"
        )
        self.require(data["allowed_mentions"] == {"parse": []}, "Mentions allowed")
        exchange.messages.append(message)
        exchange.answer()
        return _json(self._on_wire(message))

    def _on_wire(self, message):
        flags = _EPHEMERAL if message.only_for and message.chat else 0
        wire = {
            "id": str(message.id),
            "channel_id": "1",
            "type": 0,
            "author": _user(APPLICATION),
            "flags": flags,
        }
        return wire | {"content": message.raw, "components": message.wire.get("components") or []}

    async def _gateway(self, request):
        self.calls.append(("connect", None))
        if fault := self.fault("connect"):
            return _json(fault[1], fault[0])
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if sent["op"] == 1:
                await asyncio.sleep(0.005)  # the library notes a heartbeat as sent only afterwards
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.identified.append(sent["d"])
                session = {
                    "user": _user(APPLICATION),
                    "guilds": [],
                    "session_id": "s",
                    "shard": sent["d"]["shard"],
                }
                await self._joined(
                    socket, "READY", session | {"resume_gateway_url": self.url.replace("http", "ws")}
                )
            elif sent["op"] == 6:
                self.resumed += 1
                await self._joined(socket, "RESUMED", {})
        return socket

    async def _joined(self, socket, kind, data):
        await self._dispatch(socket, kind, data)
        self.sockets[data.get("shard", [0])[0]] = socket
        self.ready.set()

    async def _dispatch(self, socket, kind, data):
        await socket.send_json({"op": 0, "t": kind, "s": next(self.numbers), "d": data})
