"""The ratings as files for analysis: one row a vote or blind answer."""

import csv
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from bot.errors import SetupError, as_setup_error
from bot.store.files import prepare, snapshot

_ROW = {
    "item": "What was rated: `result-N` for a thumb, `item-N` for a blind item.",
    "question": "`thumb`, `better`, `heard`, `related` or `mark`.",
    "rater": "A pseudonym, numbered afresh in each export.",
    "role": "`requester` (asked for the result), `other`, or `blind`.",
    "answer": "thumb: `up`, `down`. better: `a`, `b`, `tie`, `bad` (both bad). heard: `yes`, `no`. "
    "related: 1 (not at all) to 5 (very). mark: cRhyme's 0 to 4. Empty when skipped or unanswered.",
    "status": "`answered`, `skipped` or `unanswered`.",
    "display_order": "`12` or `21`: the item's two results in the order that this rater saw them as A and B.",
    "shown_at": "When a blind item was shown, in UTC.",
    "answered_at": "When the answer or the present vote was given, in UTC.",
    "job": "`rhyme`, `next` or `rewrite`.",
    "lang": "The language of the verse.",
    "supplier": "Whose input it was: `person` or `bot`.",
    "input": "The topic or the lines. A person's are left out unless `--with-text` is given.",
}
_SIDE = {
    "result": "The result's number.",
    "place": "Its place among the alternatives, from 0.",
    "engine": "The engine, setting or challenger that made it.",
    "engine_version": "The engine's version.",
    "pack_version": "The language pack's version.",
    "seed": "The seed.",
    "rhyme": "The kind of rhyme.",
    "score": "The ranker's score.",
    "parts": "The parts of the score, as a JSON object.",
    "source": "The template or the edits. Left out like `input`.",
    "lines": "The verse, its lines joined by ` / `. Left out like `input`.",
}
COLUMNS = [*_ROW, *(f"{side}_{name}" for side in "ab" for name in _SIDE)]
_RESULT = """SELECT r.id AS result, r.*, q.supplier, q.input, q.seed, e.*
             FROM results r JOIN requests q ON q.id = r.request
             JOIN editions e ON e.id = q.edition WHERE r.id = ?"""
_RATINGS = """
    SELECT 'result-' || result AS item, 'thumb' AS question, person, iif(own, 'requester', 'other') AS role,
           iif(value > 0, 'up', 'down') AS answer, NULL AS display_order, NULL AS shown_at,
           created AS answered_at, result AS a, NULL AS b FROM votes
    UNION ALL
    SELECT 'item-' || item, question, person, 'blind', answer, iif(second, iif(swapped, '21', '12'), NULL),
           shown_at, answered_at, iif(swapped, second, first), iif(swapped, first, second)
    FROM answers JOIN items ON items.id = item
"""


def export_ratings(database: Path, folder: Path, with_text: bool) -> int:
    """Returns how many rows it wrote."""
    prepare(database)
    names = [folder / name for name in ("ratings.csv", "ratings.jsonl", "codebook.md")]
    if taken := next((name for name in names if name.exists()), None):
        raise SetupError(f"{taken} already exists; choose another folder.")
    written = 0
    with as_setup_error(f"Cannot export to {folder}"), snapshot(database) as connection:
        folder.mkdir(parents=True, exist_ok=True)
        # The BOM tells spreadsheets that the file is UTF-8.
        with (
            _create(names[0], "utf-8-sig") as table,
            _create(names[1]) as lines,
            _create(names[2]) as codebook,
        ):
            codebook.write(_codebook())
            sheet = csv.writer(table)
            sheet.writerow(COLUMNS)
            for row in _rows(connection, with_text):
                sheet.writerow(map(_cell, row.values()))
                lines.write(json.dumps(row, ensure_ascii=False) + "\n")
                written += 1
    return written


def _create(path: Path, encoding: str = "utf-8") -> TextIO:
    path.touch(0o600)
    return path.open("w", encoding=encoding, newline="")


def _rows(connection: sqlite3.Connection, with_text: bool) -> Iterator[dict[str, Any]]:
    pseudonyms: defaultdict[str, int] = defaultdict(count(1).__next__)
    for rating in connection.execute(_RATINGS):
        status = {None: "unanswered", "skip": "skipped"}.get(rating["answer"], "answered")
        row: dict[str, Any] = dict(rating) | {"rater": f"r{pseudonyms[rating['person']]}", "status": status}
        row["answer"] = rating["answer"] if status == "answered" else None
        for moment in ("shown_at", "answered_at"):
            row[moment] = row[moment] and datetime.fromtimestamp(row[moment], UTC).isoformat()
        for side in "ab":
            if rating[side]:
                result = _result(connection, rating[side], with_text)
                row |= {name: result[name] for name in ("job", "lang", "supplier", "input")}
                row |= {f"{side}_{name}": result[name] for name in _SIDE}
        yield {name: row.get(name) for name in COLUMNS}


def _result(connection: sqlite3.Connection, number: int, with_text: bool) -> dict[str, Any]:
    result = dict(connection.execute(_RESULT, [number]).fetchone())
    result["parts"] = json.loads(result["parts"])
    result["lines"] = " / ".join(json.loads(result["lines"]))
    result["input"] = result["input"].replace("\n", " / ")
    if result["supplier"] == "person" and not with_text:
        result |= dict.fromkeys(("input", "lines", "source"))
    return result


def _cell(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, dict):
        return json.dumps(value)
    return (
        f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
    )


def _codebook() -> str:
    meanings = _ROW | {f"a_{name}, b_{name}": meaning for name, meaning in _SIDE.items()}
    return (
        "# Codebook\n\n`ratings.csv` and `ratings.jsonl` hold the same rows: one for each thumb, "
        "and one for each time a blind item was shown.\n"
        "The `a_` columns describe the result shown as A, or the only one; "
        "the `b_` columns, the one shown as B.\nIn the CSV file, text that starts like a formula has an "
        "apostrophe before it.\n\n| Column | Meaning |\n| --- | --- |\n"
    ) + "".join(f"| {name} | {meaning} |\n" for name, meaning in meanings.items())
