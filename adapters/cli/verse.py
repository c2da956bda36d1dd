"""The subcommands that do one job and print it. They store nothing."""

import re
import sys
import time
from typing import Annotated

import typer

from adapters.cli.batch import print_json
from bot.errors import SetupError
from bot.typed import poem_of, subject_of

Words = Annotated[list[str], typer.Argument(show_default=False)]
Lines = Annotated[
    list[str] | None,
    typer.Argument(help='One argument a line, or lines joined by " / ". Default: standard input.'),
]
Lang = Annotated[str | None, typer.Option(help="es or en. Default: detected from the text.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the reply as `batch` would.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
Count = Annotated[int | None, typer.Option(help="How many results.")]
Method = Annotated[str, typer.Option(help="default, or paper for the published baseline.")]
Near = Annotated[bool, typer.Option("--near", help="Assonant (Spanish) or slant (English) rhyme.")]
Seseo = Annotated[bool, typer.Option(help="Spanish s and z sound alike.")]
Yeismo = Annotated[bool, typer.Option(help="Spanish ll and y sound alike.")]


def rhyme(
    topic: Words,
    lang: Lang = None,
    seed: Seed = None,
    count: Count = None,
    engine: Method = "default",
    style: Annotated[str | None, typer.Option(help="lyrical, playful or everyday.")] = None,
    metre: Annotated[str | None, typer.Option(help="short (8 syllables) or long (10 or 11).")] = None,
    near: Near = False,
    as_json: AsJson = False,
) -> None:
    """Write a couplet on a topic."""
    common = {"lang": lang, "seed": seed, "count": count, "engine": engine}
    _print(as_json, op="rhyme", topic=" ".join(topic), style=style, metre=metre, near=near, **common)


def next_line(
    line: Words,
    lang: Lang = None,
    seed: Seed = None,
    count: Count = None,
    near: Near = False,
    as_json: AsJson = False,
) -> None:
    """Write a second line for your first."""
    _print(as_json, op="next", line=" ".join(line), lang=lang, seed=seed, count=count, near=near)


def rewrite(
    lines: Lines = None,
    lang: Lang = None,
    seed: Seed = None,
    count: Count = None,
    engine: Method = "default",
    seseo: Seseo = True,
    yeismo: Yeismo = True,
    as_json: AsJson = False,
) -> None:
    """Make two lines rhyme, keeping their meaning."""
    common = {"lang": lang, "seed": seed, "count": count, "engine": engine}
    _print(as_json, op="rewrite", lines=_lines(lines), seseo=seseo, yeismo=yeismo, **common)


def rhymes(
    word: str,
    about: Annotated[list[str] | None, typer.Argument(help="A subject to rank the rhymes by.")] = None,
    subject: Annotated[str, typer.Option("--about", help="The same, as an option.")] = "",
    lang: Lang = None,
    count: Count = None,
    seseo: Seseo = True,
    yeismo: Yeismo = True,
    as_json: AsJson = False,
) -> None:
    """List a word's rhymes, ranked by meaning."""
    subject = subject or " ".join(subject_of(about or ()))
    _print(as_json, op="rhymes", word=word, about=subject, lang=lang, count=count, seseo=seseo, yeismo=yeismo)


def scan(
    lines: Lines = None,
    lang: Lang = None,
    seseo: Seseo = True,
    yeismo: Yeismo = True,
    as_json: AsJson = False,
) -> None:
    """Show a poem's syllables, stresses and rhyme scheme."""
    _print(as_json, op="scan", lines=_lines(lines), lang=lang, seseo=seseo, yeismo=yeismo)


def _lines(arguments: list[str] | None) -> list[str]:
    if arguments and arguments != ["-"]:
        if len(arguments) == 1 and re.fullmatch(r"\S+\.(?:txt|md)", arguments[0]):
            raise SetupError(f"The arguments are the lines themselves; to read a file, use < {arguments[0]}")
        return poem_of("\n".join(arguments))
    try:
        return poem_of(sys.stdin.buffer.read().decode())
    except UnicodeDecodeError as error:
        raise SetupError(f"The input is not UTF-8 text (byte {error.start}); save it as UTF-8.") from error


def _print(as_json: bool, **request: object) -> None:
    from adapters.cli.jobs import Jobs
    from adapters.styling import for_terminal

    jobs = Jobs()
    if as_json:
        reply = jobs.reply(request, time.perf_counter())
        print_json(reply)
        raise typer.Exit(0 if reply["ok"] else 1)
    outcome = jobs.run(request)
    typer.echo(for_terminal(outcome.draw()))
    raise typer.Exit(0 if outcome.results else 1)
