"""The subcommands that need the settings and the database."""

import os
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.batch import print_json
from bot.errors import as_setup_error


def chat() -> None:
    """Use the chat commands in the terminal; /up and /down rate the last result."""
    from adapters.terminal import converse
    from bot.settings import load_settings

    converse(load_settings())


def run() -> None:
    """Serve Discord and Telegram, whichever have a token, until stopped."""
    from adapters.service import run_until_signal
    from bot.settings import load_settings

    run_until_signal(load_settings())


def doctor() -> None:
    """Check the config, packs, models, database and tokens."""
    from adapters.doctor import examine

    raise typer.Exit(0 if examine() else 1)


def stats(
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    chart: Annotated[Path | None, typer.Option(help="Also draw approval over time to this PNG.")] = None,
) -> None:
    """Show what the ratings say."""
    from dataclasses import asdict

    from adapters.styling import for_terminal
    from bot.ratings.report import make_report
    from bot.ratings.summary import summary_lines
    from bot.settings import load_settings
    from bot.texts import DEFAULT_LANGUAGE, texts

    report, say = make_report(load_settings().database), texts(DEFAULT_LANGUAGE)
    if as_json:
        print_json(asdict(report))
    else:
        typer.echo(for_terminal(summary_lines(report, say)))
    if chart:
        from bot.ratings.chart import draw_chart

        with as_setup_error(f"Cannot write {chart}"):
            chart.write_bytes(draw_chart(report, say))


def export(
    folder: Annotated[Path, typer.Argument(help="Where the files go.")] = Path("rhymebot-export"),
    with_text: Annotated[
        bool, typer.Option("--with-text", help="Include what people typed and the verse made from it.")
    ] = False,
) -> None:
    """Write the ratings as CSV and JSON Lines, with a codebook."""
    from bot.ratings.export import export_ratings
    from bot.settings import load_settings

    rows = export_ratings(load_settings().database, folder, with_text)
    print(f"Wrote {rows} ratings to {folder}: ratings.csv, ratings.jsonl and codebook.md.")


def backup(target: Annotated[str, typer.Argument(help="A new file, or a folder for a dated one.")]) -> None:
    """Copy the database. Safe while the bot runs."""
    from bot.settings import load_settings
    from bot.store.files import back_up

    database = load_settings().database
    if target.endswith(("/", os.sep)):
        with as_setup_error(f"Cannot make the folder {target}"):
            Path(target).mkdir(0o700, parents=True, exist_ok=True)
    print(f"Backed up to {back_up(database, Path(target))}.")
