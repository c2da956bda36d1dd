"""The bot, connected to fake servers: in this process, or as `rhymebot run`."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress

from adapters.service import serve
from bot.core import Bot
from bot.settings import Settings
from tests.loopback.base import PATIENCE

NO_LIMITS = {"person_per_minute": 10**6, "chat_per_minute": 10**6}
UNLIMITED = {f"limits__{name}": value for name, value in NO_LIMITS.items()}


@asynccontextmanager
async def running(database, *fakes, engine=None, wait=True, **settings):
    chosen = {"limits": NO_LIMITS, **{fake.name: fake.settings for fake in fakes}, **settings}
    async with Bot.open(Settings(database=database, **chosen), engine) as bot:
        for fake in fakes:
            fake.ready.clear()
        service = asyncio.create_task(serve(bot))
        try:
            if wait:
                await _connected(fakes)
            yield bot
        finally:
            service.cancel()
            with suppress(asyncio.CancelledError):
                await service


def environment(database, *fakes, **variables):
    """Nothing is inherited that could point the bot at a real platform."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RHYMEBOT_")}
    ours = {"config": os.devnull, "database": database, "cache": os.environ.get("RHYMEBOT_CACHE", "")}
    ours |= {f"{fake.name}__{key}": value for fake in fakes for key, value in fake.settings.items()}
    named = {f"RHYMEBOT_{name.upper()}": str(value) for name, value in (ours | variables).items()}
    return inherited | named | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}


@asynccontextmanager
async def process(database, *fakes, log=None, **variables):
    for fake in fakes:
        fake.ready.clear()
    command = (sys.executable, "-m", "adapters.cli", "run")
    child = await asyncio.create_subprocess_exec(
        *command, env=environment(database, *fakes, **variables), stderr=log
    )
    try:
        await _connected(fakes)
        yield child
    finally:
        if child.returncode is None:
            child.terminate()
        await child.wait()


async def _connected(fakes):
    for fake in fakes:
        await asyncio.wait_for(fake.ready.wait(), 5 * PATIENCE)
