"""Counts word forms and dependency arcs in the parsed text, and saves them."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from engine.build.lexicons import Lexicon
from engine.build.parsing import Token, read_parse
from engine.build.stages import Stages
from engine.pack.arcs import WORD_BITS

_RELATIONS = {
    "nsubj": "subj",
    "obj": "obj",
    "dobj": "obj",
    "amod": "adj",
    "advmod": "adv",
    "conj": "conj",
    "compound": "compound",
    "xcomp": "verb",
    "prt": "particle",
}
_CONTENT = {"NOUN", "VERB", "ADJ", "ADV", "PROPN"}
_OPEN_CLASSES = {"NOUN", "VERB", "ADJ"}
_MOST_RELATIONS = 60
_RAREST_READING = 0.02

Counts = Counter[tuple[str, ...]]


def count_grammar(parsed: Path, stages: Stages) -> tuple[Counts, Counts]:
    """Counts of (form, lemma, tag) and of (head, relation, dependent)."""

    def write(path: Path) -> None:
        forms: Counter[str] = Counter()
        arcs: Counter[str] = Counter()
        for sentence in read_parse(parsed):
            forms.update(f"{t.text.lower()}\t{_lemma(t)}\t{t.pos} {t.features}" for t in sentence)
            arcs.update(_arcs(sentence))
        path.write_text(json.dumps([forms, arcs]), encoding="utf-8")

    path = stages.cached(f"grammar-{parsed.stem.partition('parse-')[2]}.json", parsed.name, write)
    forms, arcs = (
        Counter({tuple(key.split("\t")): count for key, count in table.items()})
        for table in json.loads(path.read_bytes())
    )
    return forms, arcs


def _lemma(token: Token) -> str:
    return token.lemma.lower().partition(" ")[0]  # an attached pronoun follows a space


def _arcs(sentence: list[Token]) -> Iterator[str]:
    prepositions = {
        token.head: token for token in sentence if token.relation == "case" and token.pos == "ADP"
    }
    for place, token in enumerate(sentence):
        head = sentence[token.head]
        if token.relation == "pobj":  # the preposition hangs between the two words
            head, relation = sentence[head.head], f"prep:{head.text.lower()}"
        elif place in prepositions:  # the preposition hangs below its noun
            relation = f"prep:{prepositions[place].text.lower()}"
        else:
            relation = _RELATIONS.get(token.relation, "")
        if relation and head.pos in _CONTENT and token.pos != "PUNCT":
            yield f"{_lemma(head)}\t{relation}\t{_lemma(token)}"


def save_forms(folder: Path, forms: Counts, index: dict[str, int], lexicon: Lexicon) -> None:
    totals: Counter[str] = Counter()
    checked: Counts = Counter()
    for (word, lemma, tag), count in forms.items():
        allowed = lexicon.lemmas.get(word)
        if word not in index or (allowed and lemma not in allowed and tag.split()[0] in _OPEN_CLASSES):
            continue
        totals[word] += count
        checked[word, lemma if lemma in index else word, tag.strip()] += count
    kept = {key: count for key, count in checked.items() if count >= _RAREST_READING * totals[key[0]]}
    tags = {tag: row for row, tag in enumerate(sorted({tag for _, _, tag in kept}))}
    rows = [(index[word], index[lemma], tags[tag], count) for (word, lemma, tag), count in kept.items()]
    table = np.array(sorted(rows, key=lambda row: (row[0], -row[3], row)), dtype=np.uint32).reshape(-1, 4)
    (folder / "tags.txt").write_text("\n".join(tags), encoding="utf-8")
    np.save(folder / "forms.npy", table)
    np.save(folder / "form_starts.npy", _starts(table[:, 0], len(index)))


def save_arcs(folder: Path, arcs: Counts, index: dict[str, int]) -> None:
    totals: Counter[str] = Counter()
    for (_, relation, _), count in arcs.items():
        totals[relation] += count
    relations = {name: row for row, (name, _) in enumerate(totals.most_common(_MOST_RELATIONS))}
    rows = [
        (index[head], relations[relation] << WORD_BITS | index[dependent], min(count, 0xFFFF))
        for (head, relation, dependent), count in arcs.items()
        if count > 1 and relation in relations and head in index and dependent in index
    ]
    table = np.array(sorted(rows), dtype=np.uint32).reshape(-1, 3)
    (folder / "relations.txt").write_text("\n".join(relations), encoding="utf-8")
    np.save(folder / "arc_starts.npy", _starts(table[:, 0], len(index)))
    np.save(folder / "arc_keys.npy", np.ascontiguousarray(table[:, 1]))
    np.save(folder / "arc_counts.npy", table[:, 2].astype(np.uint16))


def _starts(sorted_rows: np.ndarray, words: int) -> np.ndarray:
    return np.searchsorted(sorted_rows, np.arange(words + 1)).astype(np.uint32)
