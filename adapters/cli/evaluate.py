"""`rhymebot eval`: figures from labelled tables, and blind judging sheets."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from engine.api import Engine
    from engine.evaluation.tables import Figure

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Measure the engine, or have it judged blind."
)

Files = Annotated[list[Path], typer.Argument(help="Tab-separated UTF-8 tables with a header.")]
Lang = Annotated[
    str | None, typer.Option(help="Default: the language in each file's name, or else detected.")
]


@app.command()
def figures(files: Files, lang: Lang = None) -> None:
    """Measure metre, rhyme or the form of couplets: each table's columns decide which."""
    from engine.evaluation.figures import measure
    from engine.evaluation.tables import load

    engine = _engine()
    for table in [load(path, lang) for path in files]:
        _show(table.path, measure(engine, table))


@app.command()
def repetition(files: Files, lang: Lang = None) -> None:
    """Measure how much couplets repeat themselves, on tables of topics."""
    from engine.evaluation import couplets
    from engine.evaluation.tables import load

    engine = _engine()
    for table in [load(path, lang) for path in files]:
        if not table.has("topic"):
            raise table.fault("it needs the column topic")
        _show(table.path, couplets.repetition(engine, table))


@app.command()
def sheet(
    files: Files,
    out: Annotated[Path, typer.Option(help="The folder for sheet.tsv and key.tsv.")],
    engine: Annotated[list[str] | None, typer.Option(help="default or paper; repeat it to mix both.")] = None,
    seed: int = 1,
    alternatives: Annotated[
        int, typer.Option(min=0, help="Add so many of results 2 to 5, for each file.")
    ] = 0,
    lang: Lang = None,
) -> None:
    """Write a shuffled judging sheet, and its key.

    A table's columns choose its task: topic; topic and name (a dedication); line (the next line); or line1
    and line2 (a rewrite). A column kind groups the marks.
    """
    from engine.evaluation.sheets import Plan, write_sheets
    from engine.evaluation.tables import load

    plan = Plan(list(dict.fromkeys(engine or ["default"])), seed, alternatives)
    answered, missing = write_sheets(_engine(), [load(path, lang) for path in files], plan, out)
    print(f"{out / 'sheet.tsv'}: {answered} results to mark from 0 to 4.")
    print(f"{out / 'key.tsv'}: not for the judge. It also lists {missing} missing answers, which score 0.")


@app.command()
def marks(
    key: Annotated[Path, typer.Argument(help="The key.tsv that `sheet` wrote.")],
    sheets: Annotated[list[Path], typer.Argument(help="Marked sheets, or any tables of id and mark.")],
) -> None:
    """Count a judge's marks, by engine and by kind, with 95% Wilson intervals."""
    from engine.evaluation.marks import MARKS, tally
    from engine.evaluation.tables import load

    tallies = tally(load(key), [load(path) for path in sheets])
    width = max(len(counted.group) for counted in tallies)
    headings = (f"{title:<21}" for title in ("  2 or above", "  3 or above", "  4"))
    print(" " * width, *(f"{title:>4}" for title in ("n", *MARKS)), *headings)
    for counted in tallies:
        shares = (f"{_share(counted.at_least(mark), counted.n):<21}" for mark in (2, 3, 4))
        print(counted.group.ljust(width), *(f"{count:4}" for count in (counted.n, *counted.counts)), *shares)


def _engine() -> "Engine":
    from bot.settings import load_settings
    from engine.api import Engine

    return Engine(load_settings().packs)


def _show(path: Path, found: Iterable["Figure"]) -> None:
    print(path.name)
    for figure in found:
        value = _share(figure.value, figure.n) if figure.is_share else f"{figure.value:6.3g}"
        print(f"  {figure.name:<42}{value:<21} n={figure.n:<6} {figure.note}".rstrip())


def _share(value: float, n: int) -> str:
    from engine.evaluation.tables import wilson

    low, high = wilson(value, n)
    return f"{value:6.1%} ({low * 100:.1f}-{high * 100:.1f})"
