"""What the bot says: one file of texts a language."""

import os
import re
import tomllib
from functools import cache
from pathlib import Path

from bot.messages import Line, Piece, Style, plain_text
from engine.errors import EngineError

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))
DEFAULT_LANGUAGE = "en"
_MARKUP = re.compile(r"(`[^`]+`|\*[^*]+\*)")
_STYLES = {"`": Style.CODE, "*": Style.BOLD}


class Texts:
    """Keys are "section.name". A text may use *bold* and `code`; the values put into it stay plain."""

    def __init__(self, code: str) -> None:
        self.code = code
        sections = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
        self.all: dict[str, str] = {
            f"{section}.{name}": text for section, names in sections.items() for name, text in names.items()
        }

    def __call__(self, key: str, /, **values: object) -> str:
        return plain_text(self.lines(key, **values))

    def lines(self, key: str, /, **values: object) -> list[Line]:
        shown = {
            name: ", ".join(value) if isinstance(value, tuple | list) else value
            for name, value in values.items()
        }
        return [
            [_piece(part, shown) for part in _MARKUP.split(line) if part]
            for line in self.all[key].splitlines()
        ]

    def problem(self, error: EngineError) -> list[Line]:
        lines = self.lines(f"problem.{error.problem}", **error.details)
        if error.details.get("suggestions"):
            lines += self.lines("problem.suggestions", **error.details)
        return lines


def _piece(part: str, values: dict[str, object]) -> Piece:
    style = _STYLES.get(part[0], Style.PLAIN)
    return Piece((part if style is Style.PLAIN else part[1:-1]).format_map(values), style)


@cache
def texts(code: str) -> Texts:
    return Texts(code if code in LANGUAGES else DEFAULT_LANGUAGE)


def language_of(locale: str) -> str | None:
    """The language of a tag such as "es-419" or "en_GB.UTF-8", if the bot speaks it."""
    code = re.split(r"[-_.]", locale)[0].lower()
    return code if code in LANGUAGES else None


def system_locale() -> str:
    return next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
