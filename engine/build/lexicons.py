"""Optional word tables beside a corpus. They check and filter; none of their entries is copied."""

import csv
import lzma
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.errors import EngineError, Problem
from engine.text import plain, tidy

OFFENSIVE_TABLE = "offensive-words.tsv"


def read_table(path: Path) -> Iterator[dict[str, str]]:
    opener = lzma.open if path.suffix == ".xz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as lines:
            rows = csv.reader(
                (line for line in lines if line.strip()), delimiter="\t", quoting=csv.QUOTE_NONE
            )
            header = [plain(tidy(name)).strip('"') for name in next(rows, [])]
            yield from (dict(zip(header, row, strict=False)) for row in rows)
    except (UnicodeError, lzma.LZMAError, EOFError, csv.Error) as error:
        raise EngineError(
            Problem.BAD_FILE, f"{path} is not a UTF-8 table ({error}).", path=str(path)
        ) from error


@dataclass(frozen=True)
class Lexicon:
    known: frozenset[str]
    lemmas: dict[str, set[str]]  # by form


def read_lexicon(folder: Path) -> Lexicon:
    known: set[str] = set()
    lemmas: dict[str, set[str]] = defaultdict(set)
    for path in sorted(folder.glob("lexicon-*.tsv*")):
        for row in read_table(path):
            if "form" in row and "lemma" in row:
                lemmas[row["form"]].add(row["lemma"])
            elif "pos" in row:  # a dictionary's headwords, not a list of loose associations
                known.add(row.get("word") or row.get("lemma") or "")
    return Lexicon(frozenset(known.union(lemmas) - {""}), dict(lemmas))


def read_offensive(folder: Path, code: str) -> set[str]:
    """The language's words in the table in the corpus folder or the one above it."""
    found = set()
    for path in (folder / OFFENSIVE_TABLE, folder.resolve().parent / OFFENSIVE_TABLE):
        for row in read_table(path) if path.exists() else ():
            if not {"language", "word"} <= row.keys():
                message = f"Every row of {path} needs the tab-separated columns `language` and `word`."
                raise EngineError(Problem.BAD_FILE, message, path=str(path))
            listed, word = (plain(tidy(row[column])).strip('" ') for column in ("language", "word"))
            if listed == code:
                found.add(word)
    return found
