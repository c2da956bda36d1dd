"""What an entry in the table of commands says."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from bot.context import Context
from bot.messages import Reach, Reply
from bot.texts import LANGUAGES, texts
from engine.errors import EngineError, Problem
from engine.text import fold

Choices = Mapping[str, tuple[str, ...]]  # an option without choices takes a whole number
MAX_NUMBER = 2**31 - 1


@dataclass(frozen=True)
class Command:
    """Its menu entry is the text `command.<name>`. With a text `usage.<name>`, it needs some text."""

    name: str
    run: Callable[[Context], Awaitable[Reply]]
    fields: tuple[str, ...] = ()  # the parts of its text, where a platform asks for them one by one
    options: Choices = field(default_factory=dict)
    reach: Reach = Reach.PUBLIC
    lane: str = ""  # where its slow work runs; without one, it has the looser rate limit
    aliases: tuple[str, ...] = ()
    multiline: bool = False
    admin: bool = False
    listed: bool = True

    @property
    def needs_text(self) -> bool:
        return f"usage.{self.name}" in texts(LANGUAGES[0]).all


@dataclass(frozen=True)
class Action:
    """What a button does. The function takes the context, then the button's arguments as text."""

    name: str
    run: Callable[..., Awaitable[Reply]]
    reach: Reach = Reach.PUBLIC
    lane: str = ""
    replaces: bool = True
    admin: bool = False
    chatless: bool = False  # also works under a message whose chat is unknown


def spellings(choices: Choices) -> dict[str, str]:
    """Each option by its name, and by the one word that any language's menu shows for it."""
    shown = {texts(code)(f"option.{name}").lower(): name for name in choices for code in LANGUAGES}
    shown |= {fold(word): name for word, name in shown.items()}
    return {word: name for word, name in shown.items() if word.isalpha()} | {name: name for name in choices}


def checked_options(given: Mapping[str, str], choices: Choices) -> dict[str, str]:
    """A value may also be typed as any language shows it: `style=lírico`."""
    return {name: _checked(name, value, choices[name]) for name, value in given.items() if name in choices}


def _checked(name: str, value: str, allowed: tuple[str, ...]) -> str:
    if not allowed and value.isascii() and value.isdigit() and len(value) <= 10 and int(value) <= MAX_NUMBER:
        return value
    for choice in allowed:
        if fold(value) in (choice, *(fold(texts(code)(f"value.{choice}")) for code in LANGUAGES)):
            return choice
    raise EngineError(Problem.BAD_OPTION, "Bad option.", option=name, allowed=allowed or (f"0–{MAX_NUMBER}",))
