"""`rhymebot run`: every platform that has a token, on one event loop."""

import asyncio
import gc
import logging
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from adapters.tasks import Backoff
from bot.core import Bot
from bot.errors import SetupError
from bot.logs import start_logging
from bot.settings import Settings
from engine.errors import EngineError, Problem

log = logging.getLogger(__name__)
PLATFORMS = ("discord", "telegram")  # each names a section of the settings and a package with a `client`
NO_TOKEN = (
    "There is no token: set discord.token or telegram.token in config.toml, "
    "or RHYMEBOT_DISCORD__TOKEN or RHYMEBOT_TELEGRAM__TOKEN."
)
_TIDY_SECONDS = 3600
_STEADY_SECONDS = 600


def clients(settings: Settings) -> dict[str, tuple[Any, Any]]:
    """The client module and the settings of each platform that has a token."""
    return {
        name.title(): (import_module(f"adapters.{name}.client"), section)
        for name in PLATFORMS
        if (section := getattr(settings, name)).token
    }


def run_until_signal(settings: Settings) -> None:
    async def main() -> None:
        service = asyncio.create_task(_run(settings))
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows: Ctrl-C cancels the task by itself
                asyncio.get_running_loop().add_signal_handler(number, service.cancel)
        with suppress(asyncio.CancelledError):
            await service
        log.info("Stopped")

    start_logging(settings.log_level, settings.secrets)
    if not clients(settings):
        raise SetupError(NO_TOKEN)
    asyncio.run(main())


async def _run(settings: Settings) -> None:
    async with Bot.open(settings) as bot:
        if settings.preload:
            log.info("Loading the packs and models")
            await asyncio.to_thread(_preload, bot)
            gc.freeze()  # or each full collection walks the models' objects, and stalls every reply
        await serve(bot)


def _preload(bot: Bot) -> None:
    for module in ("bot.ratings.report", "bot.ratings.chart"):
        import_module(module)
    try:
        for engine in (bot.services.engine, *bot.services.challengers.values()):
            engine.prepare()
    except EngineError as error:
        if error.problem is not Problem.DOWNLOAD_FAILED:
            raise
        log.warning("%s Couplets work meanwhile.", error)


async def serve(bot: Bot) -> None:
    """Until cancelled, or until no platform is left."""
    async with asyncio.TaskGroup() as tasks:
        tidying = tasks.create_task(_keep_tidy(bot))
        platforms = [
            tasks.create_task(_supervise(name, partial(client.serve, bot, section)))
            for name, (client, section) in clients(bot.services.settings).items()
        ]
        await asyncio.wait(platforms)
        tidying.cancel()
    raise SetupError("No platform is left running.")


async def _supervise(name: str, connect: Callable[[], Awaitable[None]]) -> None:
    backoff = Backoff()
    while True:
        started, cause = time.monotonic(), "closed"
        try:
            await connect()
        except SetupError as error:
            log.error("%s", error)
            return
        except Exception as error:
            log.debug("%s failed", name, exc_info=error)
            cause = type(error).__name__
        if time.monotonic() - started > _STEADY_SECONDS:
            backoff.failures = 0
        wait = backoff.next()
        log.warning("%s: no connection (%s); trying again in %s s", name, cause, wait)
        await asyncio.sleep(wait)


async def _keep_tidy(bot: Bot) -> None:
    while True:
        await bot.tidy_up()
        await asyncio.sleep(_TIDY_SECONDS)
