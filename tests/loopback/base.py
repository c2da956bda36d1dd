"""What the two fake servers share, so that one test can drive either."""

import asyncio
import itertools
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

PATIENCE = 120  # the first rewrite may download its models


@dataclass(eq=False)
class Seen:
    """A message of the bot's, as people see it now."""

    id: int
    chat: int | None  # None in a private chat
    only_for: int | None = None
    text: str = ""
    raw: str = ""
    buttons: dict[str, str] = field(default_factory=dict)  # payload by label
    files: dict[str, bytes] = field(default_factory=dict)
    wire: dict = field(default_factory=dict)

    def payload(self, label):
        return next(payload for shown, payload in self.buttons.items() if shown.startswith(label))

    @property
    def verse(self):
        return self.text.splitlines()[:2]


@dataclass(eq=False)
class Exchange:
    """One thing that a person did, and all that came of it."""

    event: dict
    user: int
    chat: int | None
    pressed: Seen | None = None
    messages: list[Seen] = field(default_factory=list)  # new or edited
    notice: str = ""
    other: object = None  # choices, a form or inline results
    thinking: bool = False
    started: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    answered_after: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def acknowledge(self):
        self.acknowledged_after = self.acknowledged_after or time.perf_counter() - self.started

    def answer(self):
        self.acknowledge()
        self.answered_after = self.answered_after or time.perf_counter() - self.started
        self.answered.set()

    @property
    def message(self):
        return self.messages[0]

    @property
    def text(self):
        return "\n".join(filter(None, [self.notice, *(message.text for message in self.messages)]))


class FakeServer:
    """People are small numbers, and so are chats; chat None is a person's private chat with the bot."""

    def __init__(self, validate=True):
        self.validate = validate
        self.violations = []
        self.calls = []  # (name, body)
        self.messages = []
        self.admins = set()
        self.ready = asyncio.Event()
        self.numbers = itertools.count(10_000)
        self._faults = defaultdict(list)

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self.handle, access_log=None), shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, name, status, body=None, times=1, applied=False):
        """The next calls of that name fail; with `applied`, only after taking effect."""
        self._faults[name] += [(status, body or {}, applied)] * times

    def fault(self, name):
        return self._faults[name].pop(0) if self._faults[name] else None

    def require(self, condition, complaint):
        if not condition:
            self.violations.append(complaint)

    def bodies(self, name):
        return [body for called, body in self.calls if called == name]

    async def say(self, typed, user=1, chat=1, **details):
        return await self.outcome(await self.send(typed, user, chat, **details))

    async def press(self, message, label=None, user=1, payload=None):
        return await self.outcome(await self.click(message, payload or message.payload(label), user))

    async def outcome(self, exchange):
        await asyncio.wait_for(exchange.answered.wait(), PATIENCE)
        return exchange


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


def units(text):
    return len(text.encode("utf-16-le")) // 2
