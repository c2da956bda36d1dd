"""The `rhymebot` command. Each subcommand imports what is slow only when it runs."""

import gc
import io
import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli import evaluate, operate, verse
from adapters.cli.batch import batch
from adapters.cli.build import build
from bot.errors import SetupError
from bot.locations import CONFIG_VARIABLE
from engine import VERSION
from engine.errors import EngineError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

# One line a subcommand, in the order that --help shows.
app.command()(verse.rhyme)
app.command("next")(verse.next_line)
app.command()(verse.rewrite)
app.command()(verse.rhymes)
app.command()(verse.scan)
app.command()(batch)
app.command()(operate.chat)
app.command()(operate.run)
app.command()(operate.doctor)
app.command()(operate.stats)
app.command()(operate.export)
app.command()(operate.backup)
app.command()(build)
app.add_typer(evaluate.app, name="eval")


@app.callback(invoke_without_command=True)
def _common(
    context: typer.Context,
    config: Annotated[Path | None, typer.Option(help="The config file. Default: ./config.toml.")] = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Rhyming couplets in Spanish and English, for Discord, Telegram and the terminal."""
    if version:
        print(f"rhymebot {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        context.fail("Missing command.")
    if config:
        os.environ[CONFIG_VARIABLE] = str(config)


def main() -> None:
    # The engine's matrices are small: a pool of threads only slows start-up and starves the chat.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # searches make many short-lived tuples, and frequent collections stall them
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A line that starts with a bullet or a dash of dialogue is text: no option's name holds a space.
    arguments = [f" {word}" if re.match(r"-[^=]*\s", word) else word for word in sys.argv[1:]]
    try:
        app(arguments, prog_name="rhymebot")
    except (EngineError, SetupError) as error:
        sys.exit(str(error))
