"""A judge's marks, joined with the key and counted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.evaluation.tables import Row, Table

MARKS = ("0", "1", "2", "3", "4")


@dataclass(frozen=True)
class Tally:
    group: str
    counts: tuple[int, ...]  # for each mark

    @property
    def n(self) -> int:
        return sum(self.counts)

    def at_least(self, mark: int) -> float:
        return sum(self.counts[mark:]) / self.n


def tally(key: Table, sheets: Sequence[Table]) -> list[Tally]:
    """By language, task and engine, and within those by kind. A missing answer is marked 0."""
    if not key.has("id", "lang", "task", "engine", "kind", "place", "result", "name_kept"):
        raise key.fault("it is not a key written by `rhymebot eval sheet`")
    marks = _read_marks(sheets, {row["id"] for row in key.rows})
    if unmarked := [row["id"] for row in key.rows if row["result"] and row["id"] not in marks]:
        raise sheets[0].fault(f"{len(unmarked)} results have no mark, starting with id {unmarked[0]}")
    counts: dict[tuple[str, ...], list[int]] = defaultdict(lambda: [0] * len(MARKS))
    for row in key.rows:
        mark = marks.get(row["id"], 0)
        for part, counted in _groups(row, mark):
            counts[row["lang"], row["task"], row["engine"], part][counted] += 1
    return [Tally(" ".join(filter(None, group)), tuple(counts[group])) for group in sorted(counts)]


def _groups(row: Row, mark: int) -> Iterator[tuple[str, int]]:
    if row["place"] != "1":
        yield "(results 2 to 5)", mark
        return
    yield "", mark
    if row["kind"]:
        yield row["kind"], mark
    if row["task"] == "rewrite" and row["kind"] not in ("", "wild"):
        yield "(known solution)", mark
    if row["task"] == "dedication":
        yield "(0 if the name is lost)", mark if row["name_kept"] == "1" else 0


def _read_marks(sheets: Sequence[Table], ids: set[str]) -> dict[str, int]:
    marks: dict[str, int] = {}
    for sheet in sheets:
        if not sheet.has("id"):
            raise sheet.fault("it needs the tab-separated columns id and mark")
        for row in sheet.rows:
            name, mark = row["id"], row.get("mark", "")
            if name not in ids:
                raise sheet.fault(f'the key has no id "{name}"')
            if mark and mark not in MARKS:
                raise sheet.fault(f'id {name} has the mark "{mark}", and marks go from 0 to 4')
            if mark and marks.setdefault(name, int(mark)) != int(mark):
                raise sheet.fault(f"id {name} has two different marks")
    return marks
