"""Each word's WordNet relatives, and how far each can be trusted as a synonym."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from engine.build import wordnet
from engine.build.lexicons import read_table
from engine.build.stages import Stages
from engine.pack import Pack
from engine.pack.relatives import FULL_TRUST, PARTS_OF_SPEECH, POS_BITS, TRUST_BITS
from engine.pack.vocabulary import Flag

_FAMILIAR = 3.0  # Zipf
_LEAST_TRUST = 0.35


def thesaurus(pack: Pack, lexicons: Path, stages: Stages) -> None:
    vocabulary = pack.vocabulary
    senses = {word: names for word, names in wordnet.senses(pack.language).items() if word in vocabulary}
    members: dict[str, list[str]] = defaultdict(list)
    for word, names in senses.items():
        for name in names:
            members[name].append(word)
    shares = _sense_shares(wordnet.senses(pack.language, lexicons), pack)
    seconded = set(_listed_pairs(lexicons))

    starts, codes = [0], []
    for word in vocabulary.words:
        found: dict[tuple[str, str], float] = {}
        for name in senses.get(word, ()):
            pos = wordnet.POS[name[-1]]
            for linked in wordnet.synsets()[name].linked(wordnet.HYPERNYM, wordnet.HYPONYM):
                for other in members.get(linked, ()):
                    found.setdefault((other, pos), 0.0)
            for other in members[name]:
                overlap = shares[word][name] * shares[other][name] ** 0.5
                found[other, pos] = found.get((other, pos), 0.0) + overlap
        for (other, pos), overlap in sorted(found.items()):
            if other != word:
                trust = _trust(word, other, overlap, (word, other) in seconded, pack)
                code = vocabulary.index[other] << POS_BITS | PARTS_OF_SPEECH.index(pos)
                codes.append(code << TRUST_BITS | round(trust * FULL_TRUST))
        starts.append(len(codes))
    np.save(pack.folder / "relative_starts.npy", np.array(starts, np.uint32))
    np.save(pack.folder / "relatives.npy", np.array(codes, np.uint32))


def _trust(word: str, other: str, overlap: float, seconded: bool, pack: Pack) -> float:
    """High when the two share their usual sense, keep the same company and a second source agrees."""
    vocabulary = pack.vocabulary
    if not overlap or not vocabulary.has(other, Flag.OPEN) or vocabulary.frequency(other) < _FAMILIAR:
        return 0.0
    company = (pack.vectors.similarity(word, other) - 0.35) / 0.45
    trust = 0.45 * min(overlap, 1) ** 0.5 + 0.4 * min(company, 1) + 0.15 * seconded
    return max(trust - _LEAST_TRUST, 0) / (1 - _LEAST_TRUST)


def _sense_shares(senses: Mapping[str, list[str]], pack: Pack) -> dict[str, dict[str, float]]:
    """How much of a word's use each of its senses takes, within a part of speech."""
    counts = wordnet.sense_counts() if "wordnet" not in pack.language.facts else {}
    shares = {}
    for word, names in senses.items():
        if word in pack.vocabulary:
            weights = {name: counts.get((word, name), 0) + 0.5 for name in names}
            totals = {pos: sum(n for name, n in weights.items() if name[-1] == pos) for pos in wordnet.POS}
            shares[word] = {name: weight / totals[name[-1]] for name, weight in weights.items()}
    return shares


def _listed_pairs(folder: Path) -> Iterator[tuple[str, str]]:
    """The synonyms in the corpus folder's tables. They only weigh WordNet's: none is copied."""
    for path in sorted(folder.glob("lexicon-*.tsv*")):
        for row in read_table(path):
            if "word" not in row:
                break
            for other in (row.get("synonyms") or row.get("paraphrases") or "").split("|"):
                yield from ((row["word"], other), (other, row["word"]))
