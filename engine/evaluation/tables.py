"""The tables that an evaluation reads, and the figures that it gives."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from engine.build.lexicons import read_table
from engine.errors import EngineError, Problem
from engine.lang import CODES
from engine.text import tidy
from engine.wilson import wilson_interval

Row = dict[str, str]
# These stop an evaluation. Any other refusal counts as a missing answer.
SETUP_PROBLEMS = (Problem.BAD_OPTION, Problem.BAD_FILE, Problem.DOWNLOAD_FAILED)
_Z = 1.96


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    n: int
    note: str = ""
    is_share: bool = False


@dataclass(frozen=True)
class Table:
    path: Path
    rows: list[Row]
    lang: str | None  # None leaves it to each row's `lang` or its text

    def has(self, *columns: str) -> bool:
        return self.rows[0].keys() >= set(columns)

    def fault(self, cause: str) -> EngineError:
        return bad_file(self.path, cause)


def load(path: Path, lang: str | None = None) -> Table:
    """The language is the one given, or else the one in the file's name, as in topics-es.tsv."""
    try:
        rows = [{name: _unquoted(cell) for name, cell in row.items()} for row in read_table(path)]
    except OSError as error:
        raise bad_file(path, f"it cannot be read ({error.strerror})") from error
    if not (rows := [row for row in rows if any(row.values())]):
        raise bad_file(path, "it needs a header and at least one row, separated by tabs")
    blank = dict.fromkeys((column for row in rows for column in row), "")
    for row in rows:
        if len(row) < len(blank) and re.fullmatch(r'"[^"]*', [*row.values()][-1]):
            raise bad_file(path, f"the cell {[*row.values()][-1]} has a line break in it")
    named = next((part for part in re.split(r"[\W_]", path.name) if part in CODES), None)
    return Table(path, [blank | row for row in rows], lang or named)


def bad_file(path: Path, cause: str) -> EngineError:
    return EngineError(Problem.BAD_FILE, f"Cannot use {path}: {cause}.", path=str(path))


def share(name: str, outcomes: Iterable[bool], note: str = "") -> Figure:
    results = list(outcomes)
    return Figure(name, sum(results) / max(len(results), 1), len(results), note, is_share=True)


def wilson(value: float, n: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    return wilson_interval(value, n, _Z) if n else (0.0, 1.0)


def _unquoted(cell: str) -> str:
    """Spreadsheets put quotes around some cells, double those inside, and write 3 as 3.0."""
    text = re.sub(r"^(\d+)\.0+$", r"\1", tidy(cell))
    return tidy(text[1:-1].replace('""', '"')) if re.fullmatch(r'"(?:[^"]|"")*"', text) else text
