"""The chat commands on standard input. A button is pressed by typing its word."""

import asyncio
import io
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import typer

from adapters.styling import for_terminal
from bot.commands import BY_NAME, prompted_by
from bot.core import Bot
from bot.logs import start_logging
from bot.messages import Origin, Piece, Reply, Request, Style, plain_text
from bot.settings import Settings
from bot.texts import Texts, system_locale
from bot.typed import lines_of, split_command

_PLATFORM = "terminal"


class Terminal:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._buttons: dict[str, str] = {}
        self._awaited = ""  # the command that has just asked for its text
        self._first_line = ""  # of a rewrite that has no second yet

    async def hear(self, typed: str) -> None:
        origin = Origin(_PLATFORM, uuid.uuid4().hex, "local", "local", locale=system_locale(), secluded=True)
        command, _, text = split_command(typed)
        payload = None if text else self._buttons.get(command)
        if not command:
            command, text = self._awaited, f"{self._first_line}\n{text}".strip()
        reply = await self._bot.answer(Request(origin, command, text, payload=payload))
        self._first_line = text if command == "rewrite" and len(lines_of(text)) == 1 else ""
        self._awaited = command if self._first_line else prompted_by(plain_text(reply.lines))
        self._show(reply, self._bot.texts_for(origin))

    def _show(self, reply: Reply, say: Texts) -> None:
        lines = list(reply.lines) or [[Piece(reply.notice)]]
        if reply.attachment:
            path = Path(tempfile.mkdtemp(prefix="rhymebot-"), reply.attachment.name)
            path.write_bytes(reply.attachment.data)
            lines += say.lines("delivery.saved_file", path=path)
        buttons = [button for row in reply.buttons for button in row]
        if buttons or reply.replaces:
            self._buttons = {button.word: button.payload for button in buttons if button.word not in BY_NAME}
        if buttons:
            lines.append([Piece("   ".join(f"{b.label} /{b.word}" for b in buttons), Style.ITALIC)])
        typer.echo(for_terminal(lines) + "\n")


def converse(settings: Settings) -> None:
    """Input is read between turns of the event loop, so that Ctrl-C and line editing work as usual."""
    start_logging(settings.log_level, settings.secrets)
    with asyncio.Runner() as runner:
        resources = AsyncExitStack()
        try:
            bot = runner.run(resources.enter_async_context(Bot.open(settings)))
            runner.run(bot.tidy_up(_PLATFORM))  # the bot may share this file and have another config
            terminal = Terminal(bot)
            for line in _typed_lines():
                runner.run(terminal.hear(line))
        finally:
            runner.run(resources.aclose())


def _typed_lines() -> Iterator[str]:
    interactive = sys.stdin.isatty()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its history and editing)
        yield "/help"
    with suppress(EOFError):
        while (line := input("> " if interactive else "").strip()) not in ("/quit", "/exit"):
            if line:
                yield line
