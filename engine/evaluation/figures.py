"""The measure that suits a table, chosen by its columns."""

from collections.abc import Callable, Iterator

from engine.api import Engine
from engine.evaluation import couplets, scanning
from engine.evaluation.tables import Figure, Table

_MEASURES: dict[tuple[str, ...], Callable[[Engine, Table], Iterator[Figure]]] = {
    ("poem", "text", "syllables", "stress"): scanning.metre,
    ("poem", "text", "rhyme_group"): scanning.scheme,
    ("poem", "text", "rhyme"): scanning.scheme,
    ("a", "b", "expected"): scanning.kinds,
    ("check", "input", "expected"): scanning.reported,
    ("word", "split"): scanning.syllables,
    ("topic",): couplets.form,
}


def measure(engine: Engine, table: Table) -> Iterator[Figure]:
    for columns, figures in _MEASURES.items():
        if table.has(*columns):
            return figures(engine, table)
    known = "; ".join(", ".join(columns) for columns in _MEASURES)
    raise table.fault(f"it needs one of these sets of tab-separated columns: {known}")
