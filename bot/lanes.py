"""Slow work, kept off the event loop and shared out fairly."""

import asyncio
import sys
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.errors import Refusal

T = TypeVar("T")
_PLACES_A_SENDER = 3


class Lane:
    """One worker thread behind a bounded queue, in which senders take turns."""

    def __init__(self, name: str, capacity: int) -> None:
        # Each time another thread wakes, it waits this long for a busy worker; by default, 5 ms.
        sys.setswitchinterval(0.0005)
        self._capacity = capacity
        self._thread = ThreadPoolExecutor(1, name)
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}
        self._busy = False

    def check_room(self, sender: str) -> None:
        if self._held.total() >= self._capacity or self._held[sender] >= _PLACES_A_SENDER:
            raise Refusal("refusal.busy")

    async def run(self, sender: str, work: Callable[[], T]) -> T:
        self.check_room(sender)
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        self._held[sender] += 1
        self._waiting.setdefault(sender, deque()).append(turn)
        if not self._busy:
            self._pass_turn()
        try:
            await turn
            return await loop.run_in_executor(self._thread, work)
        finally:
            self._held -= Counter([sender])
            if not turn.cancelled():
                self._pass_turn(after=sender)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _pass_turn(self, after: str = "") -> None:
        if after in self._waiting:
            self._waiting[after] = self._waiting.pop(after)
        self._busy = False
        while self._waiting and not self._busy:
            sender, turns = next(iter(self._waiting.items()))
            turn = turns.popleft()
            if not turns:
                del self._waiting[sender]
            if not turn.cancelled():
                turn.set_result(None)
                self._busy = True
