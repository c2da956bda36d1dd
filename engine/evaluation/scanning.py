"""The sounds and the scanner against labelled poems, pairs and words."""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from engine.api import Engine
from engine.evaluation.tables import Figure, Row, Table, share
from engine.lang import language
from engine.results import Dialect, Options, Rhyme, ScannedLine

_WITHIN = 3  # lines
_UNRHYMED = "-"
_SHOWN = 8

Scanned = list[tuple[Row, ScannedLine]]


def metre(engine: Engine, table: Table) -> Iterator[Figure]:
    for part, poems in _with_held_out(_scan_poems(engine, table)):
        lines = [line for poem in poems for line in poem]
        yield share(f"syllable count{part}", (row["syllables"] == str(read.syllables) for row, read in lines))
        yield share(f"stress pattern{part}", (row["stress"] == read.stress for row, read in lines))


def scheme(engine: Engine, table: Table) -> Iterator[Figure]:
    """Over the pairs of lines near each other in a stanza, without the lines labelled as unconstrained."""
    label = "rhyme_group" if table.has("rhyme_group") else "rhyme"
    for part, poems in _with_held_out(_scan_poems(engine, table)):
        pairs = Counter(
            (row[label] == other[label], read.scheme == other_read.scheme)
            for poem in poems
            for place, (row, read) in enumerate(poem)
            for other, other_read in poem[place + 1 : place + 1 + _WITHIN]
            if _UNRHYMED not in (row[label], other[label])
        )
        right, wrong = pairs[True, True], pairs[True, False] + pairs[False, True]
        yield Figure(f"F1 of rhyme pairs{part}", 2 * right / max(2 * right + wrong, 1), pairs.total())


def kinds(engine: Engine, table: Table) -> Iterator[Figure]:
    """A kind such as `consonant-seseo` has to hold with that merger and to fail without it."""

    def holds(row: Row) -> bool:
        kind, _, merger = _expected(row).partition("-")
        if kind not in tuple(Rhyme):
            raise table.fault(f'"{row["expected"]}" is not a kind of rhyme')

        def heard(merged: bool) -> str:
            dialect = Dialect(*(merged or merger != name for name in ("seseo", "yeismo")))
            return engine.scan([row["a"], row["b"]], Options(table.lang, dialect=dialect)).items[-1].rhyme

        return heard(True) == kind and (not merger or heard(False) != kind)

    yield _with_misses("exact kind of rhyme", [(f"{row['a']}/{row['b']}", holds(row)) for row in table.rows])


def reported(engine: Engine, table: Table) -> Iterator[Figure]:
    def answer(row: Row) -> str:
        code = row.get("lang") or table.lang
        if row["check"] == "split":
            return _split(row["input"].lower(), code, table)
        read = engine.scan(row["input"].split(" / "), Options(code)).items[-1]
        if row["check"] == "rhyme":
            return read.rhyme
        pattern = engine.pack(code or "").language.part("sounds").stresses(row["input"])
        if row["check"] == "stress":
            return "last syllable" if pattern.endswith("+") else pattern
        return str(len(pattern))

    yield _with_misses("right answers", [(row["input"], answer(row) == _expected(row)) for row in table.rows])


def syllables(engine: Engine, table: Table) -> Iterator[Figure]:
    splits = [(_split(row["word"], table.lang, table), row["split"]) for row in table.rows]
    yield share("syllables of a word", (found.count("-") == right.count("-") for found, right in splits))
    yield share("division into syllables", (found == right for found, right in splits))


def _expected(row: Row) -> str:
    return unicodedata.normalize("NFKC", row["expected"]).lower().rstrip(".")


def _split(word: str, code: str | None, table: Table) -> str:
    try:
        return "-".join(language(code or "").part("syllables").split(word))
    except ModuleNotFoundError as error:
        raise table.fault(f"words in {code} are not divided into written syllables") from error


def _with_misses(name: str, outcomes: list[tuple[str, bool]]) -> Figure:
    missed = [label for label, right in outcomes if not right][:_SHOWN]
    return share(name, (right for _, right in outcomes), f"missed: {', '.join(missed)}" if missed else "")


def _scan_poems(engine: Engine, table: Table) -> list[Scanned]:
    rows = (row for row in table.rows if row["text"])
    poems = [list(lines) for _, lines in groupby(rows, lambda row: (row["poem"], row.get("stanza")))]
    return [
        list(zip(poem, engine.scan([row["text"] for row in poem], Options(table.lang)).items, strict=True))
        for poem in poems
    ]


def _with_held_out(poems: list[Scanned]) -> Iterator[tuple[str, list[Scanned]]]:
    """The scanner's rules and costs were set on the poems whose names have an even checksum."""
    yield "", poems
    yield ", held-out half", [poem for poem in poems if zlib.crc32(poem[0][0]["poem"].encode()) % 2]
