"""Each source as tokens, one sentence a line, with its word counts."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from engine.build.corpus import Source
from engine.build.stages import Stages
from engine.text import WORD, tokens


@dataclass(frozen=True)
class Tokenised:
    path: Path
    weight: int
    counts: Counter[str]
    inner: Counter[str]  # as written, after a sentence's first word: where a capital means a name


def tokenise(source: Source, stages: Stages) -> Tokenised:
    inputs = (source.fingerprint, source.language.facts["respell"])
    counts_path = stages.cached(f"count-{source.path.name}.json", inputs, lambda path: _write(source, path))
    counts, inner = json.loads(counts_path.read_bytes())
    return Tokenised(_text_path(counts_path), source.weight, Counter(counts), Counter(inner))


def _text_path(counts_path: Path) -> Path:
    return counts_path.with_name(counts_path.name.removeprefix("unfinished-")).with_suffix(".tokens")


def _write(source: Source, path: Path) -> None:
    counts: Counter[str] = Counter()
    inner: Counter[str] = Counter()
    with _text_path(path).open("w", encoding="utf-8") as out:
        for sentence in source.sentences():
            said = tokens(sentence)
            if said[-1] != ".":
                said.append(".")
            counts.update(said)
            inner.update(WORD.findall(sentence)[1:])
            out.write(" ".join(said) + "\n")
    path.write_text(json.dumps([counts, inner]), encoding="utf-8")
