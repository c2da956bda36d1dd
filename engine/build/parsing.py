"""Tags and parses an even sample of each source with spaCy."""

import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.build.corpus import Source
from engine.build.stages import Stages
from engine.downloads import parser

WORDS_PER_SOURCE = 1_200_000
_LONGEST_SENTENCE = 40
_SENTENCES_PER_ZONE = 5000


class Token(NamedTuple):
    text: str
    lemma: str
    pos: str
    features: str
    relation: str
    head: int


def parse(source: Source, stages: Stages) -> Path:
    inputs = (source.fingerprint, source.language.code, WORDS_PER_SOURCE)
    return stages.cached(f"parse-{source.path.name}.gz", inputs, partial(_write_parse, source))


def read_parse(path: Path) -> Iterator[list[Token]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            cells = line.rstrip("\n").split("\t")
            columns = (cells[column::6] for column in range(5))
            yield list(map(Token, *columns, map(int, cells[5::6])))


def _write_parse(source: Source, path: Path) -> None:
    sentences = [text for text in source.sentences() if 2 <= text.count(" ") < _LONGEST_SENTENCE]
    step = max(1.0, sum(text.count(" ") + 1 for text in sentences) / WORDS_PER_SOURCE)
    sample = [sentences[int(place * step)] for place in range(int(len(sentences) / step))]
    nlp = parser(source.language)
    with gzip.open(path, "wt", encoding="utf-8", compresslevel=1) as out:
        for start in range(0, len(sample), _SENTENCES_PER_ZONE):
            with nlp.memory_zone():
                for doc in nlp.pipe(sample[start : start + _SENTENCES_PER_ZONE], batch_size=128):
                    rows = (f"{t.text}\t{t.lemma_}\t{t.pos_}\t{t.morph}\t{t.dep_}\t{t.head.i}" for t in doc)
                    out.write("\t".join(rows) + "\n")
