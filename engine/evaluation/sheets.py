"""Blind judging: a shuffled sheet that hides where each result came from, and a key that tells."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.api import Engine
from engine.errors import EngineError
from engine.evaluation.tables import SETUP_PROBLEMS, Row, Table, bad_file
from engine.results import Options, Verse
from engine.text import fold

SHEET_COLUMNS = ("id", "task", "input", "result", "mark")
KEY_COLUMNS = (
    "id",
    "lang",
    "task",
    "engine",
    "kind",
    "place",
    "input",
    "result",
    "name_kept",
    "source",
    "parts",
)
_TASKS = {
    "rewrite": ("line1", "line2"),
    "next": ("line",),
    "dedication": ("topic", "name"),
    "topic": ("topic",),
}
_MOST_RESULTS = 5
_FORMULA_STARTS = tuple('=+-@"')


@dataclass(frozen=True)
class Plan:
    methods: Sequence[str] = ("default",)
    seed: int = 1
    alternatives: int = 0  # how many of the default engine's results two to five to add, for each table


def write_sheets(engine: Engine, tables: Sequence[Table], plan: Plan, folder: Path) -> tuple[int, int]:
    """How many results there are to judge, and how many are missing. A missing one is only in the key."""
    for path in (folder / "sheet.tsv", folder / "key.tsv"):
        if path.exists():
            raise bad_file(path, "it exists and may hold marks; choose another folder")
    rng = random.Random(plan.seed)
    entries = []
    for table in tables:
        found = [entry for method in plan.methods for entry in _entries(engine, table, method, plan)]
        later = [entry for entry in found if entry["place"] != "1"]
        entries += [entry for entry in found if entry["place"] == "1"]
        entries += rng.sample(later, min(plan.alternatives, len(later)))
    rng.shuffle(entries)
    entries.sort(key=lambda entry: (not entry["result"], entry["lang"], entry["task"] == "rewrite"))
    rows = [entry | {"id": str(number)} for number, entry in enumerate(entries, 1)]
    answered = [row for row in rows if row["result"]]
    _write(folder / "key.tsv", KEY_COLUMNS, rows)
    _write(folder / "sheet.tsv", SHEET_COLUMNS, answered)
    return len(answered), len(rows) - len(answered)


def _entries(engine: Engine, table: Table, method: str, plan: Plan) -> Iterator[Row]:
    task = next((task for task, columns in _TASKS.items() if table.has(*columns)), None)
    if task is None:
        raise table.fault("it needs the tab-separated columns line1 and line2, or line, or topic")
    if task == "next" and method != "default":  # no paper does this job
        return
    count = _MOST_RESULTS if plan.alternatives and method == "default" else None
    for row in table.rows:
        given = [row[column] for column in _TASKS[task] if column != "name"]
        options = Options(table.lang, seed=plan.seed, count=count, method=method)
        lang, verses = _answer(engine, task, given, options)
        facts = {
            "lang": lang,
            "task": task,
            "engine": method,
            "kind": row.get("kind", ""),
            "input": " / ".join(given),
        }
        if not verses:
            yield facts | {"place": "1", "result": ""}
        for place, verse in enumerate(verses[: count or 1], 1):
            result = " / ".join(verse.lines)
            yield facts | {
                "place": str(place),
                "result": result,
                "name_kept": str(int(fold(row["name"]) in fold(result))) if task == "dedication" else "",
                "source": " ".join(verse.source.split()),
                "parts": json.dumps(dict(verse.parts)),
            }


def _answer(engine: Engine, task: str, given: list[str], options: Options) -> tuple[str, Sequence[Verse]]:
    try:
        if task == "rewrite":
            rewritten = engine.rewrite(given, options)
            pair = rewritten.items[0]
            unchanged = [Verse(pair.original, pair.original_rhyme, ())] * pair.original_rhyme.is_full
            return rewritten.lang, unchanged or pair.alternatives
        answer = (engine.next_line if task == "next" else engine.rhyme)(given[0], options)
    except EngineError as error:
        if error.problem in SETUP_PROBLEMS:
            raise
        return options.lang or "", ()
    return answer.lang, answer.items


def _write(path: Path, columns: Sequence[str], rows: Sequence[Row]) -> None:
    lines = [
        "\t".join(columns),
        *("\t".join(_as_text(row.get(column, "")) for column in columns) for row in rows),
    ]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        raise bad_file(path, f"it cannot be written ({error.strerror})") from error


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
