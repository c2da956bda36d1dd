"""Handlers that run side by side, and are waited for when the bot stops."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 10


class Handlers:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, handler: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(handler)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    async def drain(self) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=_DRAIN_SECONDS)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A handler failed", exc_info=error)


class Backoff:
    """Waits that double, from a second to five minutes."""

    def __init__(self) -> None:
        self.failures = 0

    def next(self) -> int:
        self.failures += 1
        return min(1 << min(self.failures - 1, 9), 300)
