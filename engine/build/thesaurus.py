"""Each word's WordNet relatives, and how far they and its nearest vectors can be trusted as synonyms.

The corpus folder's lexicons only weigh: no word becomes a relative for being listed there.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from engine.build import wordnet
from engine.build.lexicons import read_table
from engine.build.stages import Stages
from engine.pack import Pack
from engine.pack.relatives import FULL_TRUST, PARTS_OF_SPEECH, RELATIVE
from engine.pack.vocabulary import Flag

_FAMILIAR = 3.2  # Zipf
_NEIGHBOURS, _BATCH = 40, 1000
_BROADER = 0.4  # the worth of a sense's hypernym, or of a similar adjective, beside the sense itself
_LEAST_TRUST = 0.52
_MEASURES = (23, 28)  # WordNet's categories of quantity and time, where a near word is a wrong figure

Shares = Mapping[str, Mapping[str, float]]


def thesaurus(pack: Pack, lexicons: Path, stages: Stages) -> None:
    vocabulary = pack.vocabulary
    senses = {word: names for word, names in wordnet.senses(pack.language).items() if word in vocabulary}
    members: dict[str, list[str]] = defaultdict(list)
    for word, names in senses.items():
        for name in names:
            members[name].append(word)
    shares = _sense_shares(wordnet.senses(pack.language, lexicons), pack)
    fit = [
        word for word in shares if vocabulary.has(word, Flag.OPEN) and vocabulary.frequency(word) >= _FAMILIAR
    ]
    neighbours, is_fit = dict(_neighbours(list(shares), fit, pack)), set(fit)
    seconded = set(_listed_pairs(lexicons))

    starts, rows = [0], []
    for word in vocabulary.words:
        listed = {
            (other, name[-1])
            for name in senses.get(word, ())
            for linked in (name, *wordnet.synsets()[name].linked(wordnet.HYPERNYM, wordnet.HYPONYM))
            for other in members.get(linked, ())
        }
        own = _reach(shares.get(word, {}))
        near = {
            (other, name[-1]) for other in neighbours.get(word, ()) for name in shares[other] if name in own
        }
        for other, pos in sorted(listed | near):
            overlap = sum(
                own.get(name, 0) * share**0.5 for name, share in shares[other].items() if name[-1] == pos
            )
            trust = (
                _trust(word, other, overlap, (word, other) in seconded, pack)
                if overlap and other in is_fit
                else 0
            )
            if other != word and (trust or (other, pos) in listed):
                kind = PARTS_OF_SPEECH.index(wordnet.POS[pos])
                rows.append(
                    (vocabulary.index[other], kind, round(trust * FULL_TRUST), (other, pos) in listed)
                )
        starts.append(len(rows))
    np.save(pack.folder / "relative_starts.npy", np.array(starts, np.uint32))
    np.save(pack.folder / "relatives.npy", np.array(rows, RELATIVE))


def _trust(word: str, other: str, overlap: float, is_seconded: bool, pack: Pack) -> float:
    """High when the two share their usual sense, keep the same company and another source agrees."""
    if word[:-1] == other[:-1] or word.startswith(other[:-1]) or other.startswith(word[:-1]):
        return 0.0  # another gender, number or spelling of the same word
    if pack.vocabulary.lemma(word) != word or pack.vocabulary.lemma(other) != other:
        return 0.0
    company = min((pack.vectors.similarity(word, other) - 0.35) / 0.45, 1)
    trust = 0.5 * min(overlap, 1) ** 0.4 + 0.4 * company + 0.1 * is_seconded
    return float(max(trust - _LEAST_TRUST, 0) / (1 - _LEAST_TRUST))


def _sense_shares(senses: Mapping[str, list[str]], pack: Pack) -> Shares:
    """How much of a word's use each of its senses takes, within a part of speech."""
    counts = wordnet.sense_counts() if "wordnet" not in pack.language.facts else {}
    shares = {}
    for word, names in senses.items():
        if word in pack.vocabulary:
            weights = {name: counts.get((word, name), 0) + 0.5 for name in names}
            totals = {pos: sum(n for name, n in weights.items() if name[-1] == pos) for pos in wordnet.POS}
            shares[word] = {name: weight / totals[name[-1]] for name, weight in weights.items()}
    return shares


def _reach(shares: Mapping[str, float]) -> dict[str, float]:
    """A word's senses, and the slightly broader ones that could stand for them."""
    broader = {
        linked: _BROADER * share
        for name, share in sorted(shares.items(), key=lambda item: item[1])
        for linked in wordnet.synsets()[name].linked(wordnet.HYPERNYM, wordnet.SIMILAR)
    }
    reached = {**broader, **shares}
    return {
        name: share for name, share in reached.items() if wordnet.synsets()[name].category not in _MEASURES
    }


def _neighbours(words: list[str], among: list[str], pack: Pack) -> Iterator[tuple[str, list[str]]]:
    table = pack.vectors.of(among)
    for start in range(0, len(words) if among else 0, _BATCH):
        batch = words[start : start + _BATCH]
        nearest = np.argpartition(-pack.vectors.of(batch) @ table.T, min(_NEIGHBOURS, len(among) - 1))
        for word, rows in zip(batch, nearest[:, :_NEIGHBOURS].tolist(), strict=True):
            yield word, [among[row] for row in rows]


def _listed_pairs(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob("lexicon-*.tsv*")):
        for row in read_table(path):
            if "word" not in row:
                break
            for other in (row.get("synonyms") or row.get("paraphrases") or "").split("|"):
                yield from ((row["word"], other), (other, row["word"]))
