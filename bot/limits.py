"""Rate limits, and the bounded memory that they and others need."""

import math
import time
from collections import OrderedDict
from typing import TypeVar

from bot.errors import Refusal
from bot.messages import Origin

K = TypeVar("K")
V = TypeVar("V")
_LIGHT_FACTOR = 4


class Recent(OrderedDict[K, V]):
    """Keeps only the entries most recently set."""

    def __init__(self, size: int = 10_000) -> None:
        super().__init__()
        self._size = size

    def __setitem__(self, key: K, value: V) -> None:
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > self._size:
            self.popitem(last=False)


class RateLimit:
    """So many a minute for each key, of which half may come at once."""

    def __init__(self, per_minute: int) -> None:
        self._interval = 60 / per_minute
        self._burst = max(0, per_minute // 2 - 1) * self._interval
        self._free_at: Recent[str, float] = Recent()

    def wait(self, key: str) -> float:
        """Seconds until this key may ask again. At zero, this request has been counted."""
        now = time.monotonic()
        free_at = max(now, self._free_at.get(key, now))
        wait = max(0.0, free_at - now - self._burst)
        if not wait:
            self._free_at[key] = free_at + self._interval
        return wait


class Gate:
    """A person is checked before their chat, so that a flooder cannot use up the others' share."""

    def __init__(self, person_per_minute: int, chat_per_minute: int) -> None:
        self._heavy = RateLimit(person_per_minute)
        self._light = RateLimit(person_per_minute * _LIGHT_FACTOR)
        self._chat = RateLimit(chat_per_minute)
        self._warnings = RateLimit(3)

    def admit(self, origin: Origin, heavy: bool) -> None:
        if wait := (self._heavy if heavy else self._light).wait(origin.sender):
            raise Refusal("refusal.slow_down", seconds=math.ceil(wait))
        if heavy and (wait := self._chat.wait(origin.chat)):
            raise Refusal("refusal.chat_slow_down", seconds=math.ceil(wait))

    def was_warned(self, origin: Origin) -> bool:
        """Whether this sender was told to slow down in the last twenty seconds."""
        return self._warnings.wait(origin.sender) > 0
