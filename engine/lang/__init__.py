"""A language is a folder: facts in `language.toml`, a module or data file for each concern."""

import tomllib
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from engine.errors import EngineError, Problem

_ROOT = Path(__file__).parent
CODES = tuple(sorted(path.parent.name for path in _ROOT.glob("*/language.toml")))


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.folder = _ROOT / code

    @cached_property
    def facts(self) -> dict[str, Any]:
        return self.table("language")

    def table(self, name: str) -> dict[str, Any]:
        return tomllib.loads(self.read(f"{name}.toml"))

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def part(self, concern: str) -> Any:
        """The language's module for a concern, imported on first use. Callers type it with a protocol."""
        return import_module(f"{__name__}.{self.code}.{concern}")


@cache
def language(code: str) -> Language:
    if code not in CODES:
        message = f"The language must be one of: {', '.join(CODES)}."
        raise EngineError(Problem.BAD_OPTION, message, option="lang", allowed=CODES)
    return Language(code)
