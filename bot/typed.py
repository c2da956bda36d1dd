"""Text as it is typed to the bot."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from bot.texts import LANGUAGES, texts
from engine.text import tidy

_COMMAND = re.compile(r"/(\w{1,32})(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
_TERMINAL_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x80-\x84\x86-\x9f]")


def clean(text: str) -> str:
    """Keeps the line breaks, and nothing invisible."""
    return "\n".join(tidy(line) for line in without_colours(text).splitlines()).strip()


def without_colours(text: str) -> str:
    """For text copied from a terminal, or bound for one."""
    return _TERMINAL_CONTROLS.sub("", text)


def without_caption(message: str) -> str:
    """One of the bot's verses, quoted, without the line that names its rhyme and its number."""
    return re.split(r"\n(?:.* · )?#\d+$", message, maxsplit=1, flags=re.MULTILINE)[0]


def lines_of(text: str) -> list[str]:
    """Lines end at a line break or at " / "."""
    return [line for line in poem_of(text) if line]


def poem_of(text: str) -> list[str]:
    """With the blank lines that end stanzas, unless the whole text is double-spaced."""
    lines = re.split(r"\n| / ", clean(text))
    return lines if any(map(all, pairwise(lines))) else [line for line in lines if line]


def subject_of(words: Sequence[str]) -> Sequence[str]:
    """The words after the one to rhyme with, without the "about" that may lead them."""
    leads = {texts(code)("rhymes.about") for code in LANGUAGES}
    return words[1:] if len(words) > 1 and words[0].lower() in leads else words


def split_command(message: str) -> tuple[str, str, str]:
    """The command, the bot that it names and the rest; the first two are empty for plain text.

    >>> split_command("/Rhyme@my_bot mi gato")
    ('rhyme', 'my_bot', 'mi gato')
    """
    found = _COMMAND.fullmatch(message.strip())
    return (found[1].lower(), found[2] or "", found[3] or "") if found else ("", "", message)


def split_options(text: str, names: Collection[str]) -> tuple[str, dict[str, str]]:
    """Takes `name=value`, `name:value` and `--name value` off either end of the text."""
    options: dict[str, str] = {}
    if not names:
        return text, options
    name = "|".join(names)
    option = rf"(?:(?:--|—)({name})[= ]|({name})[=:])(\S+)"
    ends = re.compile(rf"\A{option}\s*|\s{option}\Z", re.IGNORECASE)
    while len(options) < len(names) and (found := ends.search(text)):
        key, value = filter(None, found.groups())
        options[key.lower()] = value
        text = (text[: found.start()] + text[found.end() :]).strip()
    return text, options
