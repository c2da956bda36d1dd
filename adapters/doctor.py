"""`rhymebot doctor`: each thing that the bot needs, tried for real."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from adapters.service import NO_TOKEN, clients
from bot.errors import SetupError
from bot.locations import config_file
from bot.logs import start_logging
from bot.settings import load_settings
from bot.store import files
from engine.api import Engine
from engine.downloads import cache_folder
from engine.errors import EngineError
from engine.lang import CODES
from engine.results import Options


def examine() -> bool:
    """Prints a line a check, and says whether all passed."""
    if not _report("config", _config):
        return False
    settings = load_settings()
    start_logging("error", settings.secrets)
    engine = Engine(settings.packs)
    checks: dict[str, Callable[[], str]] = {f"pack {code}": partial(_pack, engine, code) for code in CODES}
    for name, challenger in settings.challengers.items():
        rival = Engine(settings.packs | challenger.packs, challenger.weights)
        checks |= {f"{name} {code}": partial(_pack, rival, code) for code in CODES}
    checks |= {"models": partial(_models, engine), "database": partial(files.check, settings.database)}
    platforms = clients(settings)
    checks |= {name: partial(_token, name, *client) for name, client in platforms.items()}
    passed = [_report(name, check) for name, check in checks.items()]
    if not platforms:
        print(f"note  tokens: {NO_TOKEN} The terminal commands need none.")
    return all(passed)


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok    {name}: {check()}", flush=True)
    except (SetupError, EngineError) as error:
        print(f"FAIL  {name}: {error}", flush=True)
        return False
    return True


def _config() -> str:
    load_settings()
    return str(config_file() or "no file, so the defaults and the environment")


def _pack(engine: Engine, code: str) -> str:
    answer = engine.rhyme(engine.sample_topics(code)[0], Options(lang=code, seed=0))
    return f"version {answer.pack_version}"


def _models(engine: Engine) -> str:
    engine.prepare()
    return f"in {cache_folder()}"


def _token(name: str, client: Any, section: Any) -> str:
    try:
        return str(asyncio.run(asyncio.wait_for(client.check(section), 30)))
    except SetupError:
        raise
    except Exception as error:  # its text could hold the token
        raise SetupError(f"{name} cannot be reached at {section.api_url} ({type(error).__name__}).") from None
