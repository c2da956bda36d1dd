"""Showing that the bot is at work, when the work is long enough to notice."""

import asyncio
from collections.abc import Awaitable, Callable

NOTICEABLE_SECONDS = 0.2


class Meanwhile:
    """Calls `signal` after a moment, and again every `repeat` seconds, until `finish`."""

    def __init__(self, signal: Callable[[], Awaitable[object]], repeat: float | None = None) -> None:
        self._finished = asyncio.Event()
        self._task = asyncio.create_task(self._run(signal, repeat))

    async def finish(self) -> None:
        """Waits for a signal under way, which must not arrive after the reply."""
        self._finished.set()
        await self._task

    async def _run(self, signal: Callable[[], Awaitable[object]], repeat: float | None) -> None:
        wait: float | None = NOTICEABLE_SECONDS
        while not await set_within(self._finished, wait):
            await signal()
            wait = repeat


async def set_within(event: asyncio.Event, seconds: float | None) -> bool:
    try:
        async with asyncio.timeout(seconds):
            await event.wait()
    except TimeoutError:
        pass
    return event.is_set()
