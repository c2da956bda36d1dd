"""WordNet 3.0, and the words that other languages' wordnets attach to its synsets.

A synset is named by its offset and part of speech, as in "09358358-n". Words are lower case, and a
phrase has spaces.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.build.lexicons import read_table
from engine.downloads import conda_package
from engine.lang import Language

POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
HYPERNYM, INSTANCE_OF, HYPONYM, SIMILAR = "@", "@i", "~", "&"
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


class Synset(NamedTuple):
    words: tuple[str, ...]  # in English
    definition: str  # without its examples
    links: tuple[tuple[str, str], ...]  # WordNet's pointer symbol, and the synset pointed at
    category: int  # the lexicographer file: 5 is animals, 13 is food

    def linked(self, *symbols: str) -> list[str]:
        return [target for symbol, target in self.links if symbol in symbols]


@cache
def synsets() -> dict[str, Synset]:
    found = {}
    for pos, name in _FILES.items():
        for line in _lines(f"wordnet/data.{name}"):
            record, _, gloss = line.partition("|")
            offset, category, _, size, *fields = record.split()
            words, (pointers, *rest) = fields[: int(size, 16) * 2 : 2], fields[int(size, 16) * 2 :]
            links = tuple((rest[n], _name(rest[n + 1], rest[n + 2])) for n in range(0, int(pointers) * 4, 4))
            definition = gloss.partition('"')[0].strip("; ")
            found[_name(offset, pos)] = Synset(tuple(map(_spelling, words)), definition, links, int(category))
    return found


@cache
def sense_counts() -> dict[tuple[str, str], int]:
    """How often an English word had a synset's meaning in WordNet's tagged texts; its commonest first."""
    rows = sorted((line.split() for line in _lines("wordnet/index.sense")), key=lambda row: int(row[2]))
    counts = {}
    for key, offset, _, count in rows:
        word, _, code = key.partition("%")
        counts[_spelling(word), _name(offset, "nvara"[int(code[0]) - 1])] = int(count)
    return counts


def senses(language: Language, lexicons: Path | None = None) -> dict[str, list[str]]:
    """Each lemma's synsets. English lists the commonest first, within each part of speech.

    With `lexicons`, that folder's tables of `synset` and `lemmas` count too. They serve to compute
    figures: their entries must not reach a pack.
    """
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for word, synset in (*_members(language), *(_listed_members(lexicons) if lexicons else ())):
        if synset in synsets():
            found[word][synset] = None
    return {word: list(names) for word, names in found.items()}


def _members(language: Language) -> Iterator[tuple[str, str]]:
    if (code := language.facts.get("wordnet")) is None:
        yield from sense_counts()
        return
    tables = (_corpora().glob(f"{folder}/*/wn-*-{code}.tab") for folder in ("omw-1.4", "extended_omw"))
    for path in sorted(path for paths in tables for path in paths):
        for line in _lines(path):
            synset, kind, word, *_ = *line.split("\t"), "", ""
            if kind.endswith("lemma"):
                yield _spelling(word), _name(*synset.split("-"))


def _listed_members(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob("lexicon-*synsets.tsv*")):
        for row in read_table(path):
            yield from (
                (_spelling(word), row.get("synset", "").strip()) for word in row.get("lemmas", "").split()
            )


def _corpora() -> Path:
    corpora = "lib/nltk_data/corpora"
    wanted = [f"{corpora}/{name}" for name in ("wordnet", "omw-1.4", "extended_omw")]  # of 3.5 GB
    return conda_package("nltk_data", "2022.05.27", wanted) / corpora


def _lines(path: str | Path) -> list[str]:
    lines = (_corpora() / path).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith((" ", "#"))]


def _name(offset: str, pos: str) -> str:
    return f"{offset}-{pos.replace('s', 'a')}"


def _spelling(word: str) -> str:
    return re.sub(r"\(\w+\)$", "", word).replace("_", " ").strip().lower()
