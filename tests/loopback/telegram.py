"""Telegram's Bot API."""

import asyncio
import itertools
import json
import time
from contextlib import suppress
from xml.etree import ElementTree

from aiohttp import web

from tests.loopback.base import PATIENCE, Exchange, FakeServer, Seen, units
from tests.loopback.specs import telegram_errors

TOKEN = "900:loopback-telegram-token"
BOT = {"id": 900, "is_bot": True, "first_name": "rhymebot", "username": "rhyme_bot"}
_FIRST_GROUP = -(2**51)
_PLAIN_FIELDS = {"text", "callback_query_id", "inline_query_id", "inline_message_id", "url", "secret_token"}
_PLAIN_FIELDS |= {"parse_mode", "action", "language_code"}


class Refused(Exception):
    pass


def _user(number, locale="en"):
    return {"id": number, "is_bot": False, "first_name": f"user{number}", "language_code": locale}


class FakeTelegram(FakeServer):
    """An exchange's outcome is complete once the bot has confirmed its update."""

    name = "telegram"

    def __init__(self, validate=True):
        super().__init__(validate)
        self.blocked = set()
        self.revoked = False
        self.update_ids = itertools.count(1)
        self._queue = {}
        self._arrived = asyncio.Event()
        self._exchanges = {}
        self._by_id = {}

    @property
    def settings(self):
        return {"token": TOKEN, "api_url": self.url}

    def chat_id(self, chat):
        return _FIRST_GROUP - chat

    # What people do.

    def message(self, typed, user=1, chat=1, locale="en", replying_to=None, **fields):
        message = {"message_id": next(self.numbers), "date": int(time.time()), "chat": self._chat(chat, user)}
        message |= {"from": _user(user, locale), "text": typed}
        if isinstance(replying_to, Seen):
            message["reply_to_message"] = self._on_wire(replying_to) | {"text": replying_to.text}
        elif replying_to:
            message["reply_to_message"] = self.message(replying_to, 99, chat)
        return message | fields

    async def send(self, typed, user=1, chat=1, **details):
        return self.post({"message": self.message(typed, user, chat, **details)}, user, chat)

    async def click(self, message, payload, user=1, **fields):
        query = {"id": str(next(self.numbers)), "from": _user(user), "chat_instance": "1", "data": payload}
        if message.wire.get("inline"):
            query["inline_message_id"] = str(message.id)
        else:
            query["message"] = self._on_wire(message) | fields
        return self.post({"callback_query": query}, user, message.chat, message)

    async def inline(self, typed, user=1):
        query = {"id": str(next(self.numbers)), "from": _user(user), "query": typed, "offset": ""}
        return self.post({"inline_query": query}, user, None)

    def pick(self, article, chat=1):
        """Someone posts one of the inline results."""
        message = self._new(chat, None)
        content = article["input_message_content"]
        self._write(message, article | content | {"text": content["message_text"]})
        message.wire["inline"] = True
        return message

    def post(self, event, user=1, chat=1, pressed=None, queued=True):
        exchange = Exchange({"update_id": next(self.update_ids), **event}, user, chat, pressed)
        exchange.confirmed = asyncio.Event()
        (content,) = event.values()
        for key in (content.get("message_id") or content.get("id", ""), self._chat(chat, user)["id"], user):
            self._exchanges[key] = exchange
        if pressed:
            self._exchanges[pressed] = exchange
        if queued:
            self._enqueue(exchange)
        return exchange

    async def redeliver(self, exchange):
        exchange.event["update_id"] = next(self.update_ids)
        exchange.confirmed.clear()
        self._enqueue(exchange)
        await exchange.confirmed.wait()

    async def outcome(self, exchange, silence_allowed=False):
        await asyncio.wait_for(exchange.confirmed.wait(), PATIENCE)
        return exchange if silence_allowed else await super().outcome(exchange)

    async def ignores(self, typed, **details):
        return not (await self.outcome(await self.send(typed, **details), silence_allowed=True)).messages

    def _enqueue(self, exchange):
        self._queue[exchange.event["update_id"]] = exchange
        self._arrived.set()

    def _chat(self, chat, user):
        return (
            {"id": user, "type": "private"}
            if chat is None
            else {"id": self.chat_id(chat), "type": "supergroup"}
        )

    def _on_wire(self, message):
        chat = self._chat(message.chat, message.only_for)
        return {"message_id": message.id, "date": int(time.time()), "chat": chat, "from": BOT, "text": "…"}

    # What the bot does.

    async def handle(self, request):
        token, _, method = request.path.removeprefix("/bot").partition("/")
        fields = {}
        for name, value in (await request.post()).items():
            if isinstance(value, web.FileField):
                fields[name], self._filename = value.file.read(), value.filename
            else:
                fields[name] = value if name in _PLAIN_FIELDS else json.loads(value)
        self.calls.append((method, fields))
        if self.validate:
            self.violations += telegram_errors(method, fields)
        try:
            if token != TOKEN or self.revoked:
                raise Refused(401, {"description": "Unauthorized"})
            fault = self.fault(method)
            if fault and not fault[2]:
                raise Refused(*fault[:2])
            result = await self._poll(fields) if method == "getUpdates" else self._call(method, fields)
            if fault:
                request.transport.abort()
        except Refused as refusal:
            status, body = refusal.args
            return web.json_response(
                {"ok": False, "error_code": status, "description": "Error"} | body, status=status
            )
        return web.json_response({"ok": True, "result": result})

    async def _poll(self, fields):
        for number in [number for number in self._queue if number < fields.get("offset", 0)]:
            self._queue.pop(number).confirmed.set()
        self.ready.set()
        if not self._queue:
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), 0.5)
        return [exchange.event for exchange in itertools.islice(self._queue.values(), 100)]

    def _call(self, method, fields):
        match method:
            case "getMe":
                return BOT | {"supports_inline_queries": True}
            case "setWebhook":
                self.ready.set()
            case "getChatMember":
                status = "creator" if fields["user_id"] in self.admins else "member"
                return {"status": status, "user": _user(fields["user_id"]), "is_anonymous": False}
            case "sendChatAction":
                self._exchanges[fields["chat_id"]].thinking = True
                self._exchanges[fields["chat_id"]].acknowledge()
            case "sendMessage" | "sendPhoto" | "sendDocument":
                return self._on_send(fields)
            case "editMessageText" | "editMessageReplyMarkup":
                self._on_edit(fields)
            case "answerCallbackQuery":
                exchange = self._exchanges[fields["callback_query_id"]]
                exchange.notice = fields.get("text", "")
                self.require(len(exchange.notice) <= 200, "Notice too long")
                exchange.answer()
            case "answerInlineQuery":
                exchange = self._exchanges[fields["inline_query_id"]]
                ids = [result["id"] for result in fields["results"]]
                self.require(len(set(ids)) == len(ids) <= 50 and fields["is_personal"], "Inline results")
                exchange.other = fields
                exchange.answer()
        return True

    def _on_send(self, fields):
        chat_id = fields["chat_id"]
        if chat_id in self.blocked:
            raise Refused(403, {"description": "Forbidden: bot was blocked by the user"})
        quoted = fields.get("reply_parameters", {}).get("message_id")
        exchange = self._exchanges.get(quoted) or self._exchanges.get(chat_id)
        message = self._new(None, chat_id) if chat_id > 0 else self._new(_FIRST_GROUP - chat_id, None)
        self._write(message, fields)
        if data := fields.get("photo") or fields.get("document"):
            message.files = {self._filename: data}
        if exchange:
            exchange.messages.append(message)
            exchange.answer()
        return self._on_wire(message)

    def _on_edit(self, fields):
        message = self._by_id[int(fields.get("message_id") or fields["inline_message_id"])]
        before = (message.raw, message.buttons)
        self._write(message, message.wire | {"reply_markup": {}} | fields)
        self._exchanges[message].messages.append(message)
        if before == (message.raw, message.buttons):
            raise Refused(400, {"description": "Bad Request: message is not modified"})

    def _new(self, chat, only_for):
        message = Seen(next(self.numbers), chat, only_for)
        self.messages.append(self._by_id.setdefault(message.id, message))
        return message

    def _write(self, message, fields):
        buttons = [
            button for row in fields.get("reply_markup", {}).get("inline_keyboard", ()) for button in row
        ]
        message.buttons = {button["text"]: button.get("callback_data") or button["url"] for button in buttons}
        self.require(
            all(len(b.get("callback_data", "").encode()) <= 64 for b in buttons), "Button data too long"
        )
        message.raw, message.wire = fields.get("text", ""), fields
        message.text = message.raw
        if fields.get("parse_mode") == "HTML":
            try:  # XML is stricter than Telegram only about two characters
                tree = ElementTree.fromstring(f"<m>{message.raw}</m>".translate({0xFFFE: "?", 0xFFFF: "?"}))
            except ElementTree.ParseError:
                self.violations.append(f"Bad HTML: {message.raw!r}")
                raise Refused(400, {"description": "Bad Request: can't parse entities"}) from None
            message.text = "".join(tree.itertext())
            self.require({tag.tag for tag in tree.iter()} <= {"m", "b", "i", "code"}, "Unexpected tag")
            self.require(message.text.strip() and units(message.text) <= 4096, "Text empty or too long")
