"""cRhyme (Shotan and Ferrer) as published: the baseline that the rewriter is measured against."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import product

from engine.offensive import is_offensive
from engine.pack import Pack
from engine.pack.relatives import relatives
from engine.pack.vocabulary import Flag
from engine.results import Dialect, Verse
from engine.rewrite.draft import Draft, Line, Word, Words, fresh, moved, trimmed
from engine.sounds import sounds

_MOST_PAIRS = 20_000  # the step budget
_SHOWN = 50


def crhyme(lines: Sequence[Line], pack: Pack, dialect: Dialect) -> Iterator[Verse]:
    """Fewest rearranged lines first; then by the product of trigram probabilities."""
    ear = sounds(pack.language)
    ones, others = (_choices(line, pack, dialect) for line in lines)
    rhyming = dict.fromkeys(
        (one, other)
        for key in ones
        for one, other in product(ones[key], others.get(key, ()))
        if ear.rhyme(one[1], other[1], dialect).is_full
    )
    pairs = list(rhyming)[:_MOST_PAIRS]
    drafts = [
        {choice: _ending_in(line, *choice) for choice in dict.fromkeys(pair[side] for pair in pairs)}
        for side, line in enumerate(lines)
    ]
    logs = [
        dict(
            zip(
                side, map(sum, pack.ngrams.log_probs([d.tokens for d in side.values()], order=3)), strict=True
            )
        )
        for side in drafts
    ]

    def rank(pair: tuple[tuple[int, str], ...]) -> tuple[int, float]:
        rearranged = sum(place != len(line.words) - 1 for (place, _), line in zip(pair, lines, strict=True))
        return rearranged, -float(logs[0][pair[0]] + logs[1][pair[1]])

    for pair in nsmallest(_SHOWN, pairs, key=rank):
        texts, marks = zip(*(drafts[side][choice].written() for side, choice in enumerate(pair)), strict=True)
        kind = ear.rhyme(pair[0][1], pair[1][1], dialect)
        yield Verse(texts, kind, marks, -rank(pair)[1], source=f"{pair[0][1]} / {pair[1][1]}")


def _choices(line: Line, pack: Pack, dialect: Dialect) -> dict[str, list[tuple[int, str]]]:
    """Every word's place with itself and its WordNet relatives, by rhyme."""
    found: dict[str, list[tuple[int, str]]] = {}
    for word in line.words:
        if word.is_pause or word.glued:
            continue
        decent = (
            other
            for other in relatives(pack).in_wordnet(word.lemma)
            if not is_offensive(other, pack.language) and not pack.vocabulary.has(other, Flag.BARRED)
        )
        for other in dict.fromkeys((word.form, *decent)):
            for key in sounds(pack.language).rhyme_keys(other, dialect):
                found.setdefault(key, []).append((word.place, other))
    return found


def _ending_in(line: Line, place: int, text: str) -> Draft:
    """Substitute, then from the word's leaf to the root swap each node with its parent's last child.

    The phrase tree comes from the parse: a word's phrase holds its own leaf and its dependents' phrases.
    """
    path = line.ancestors(place)

    def phrase(head: Word) -> Words:
        nodes = sorted((head, *line.children(head.place)), key=lambda word: word.place)
        if head in path:
            at = nodes.index(path[max(path.index(head) - 1, 0)])
            nodes[at], nodes[-1] = nodes[-1], nodes[at]
        return tuple(word for node in nodes for word in ((node,) if node is head else phrase(node)))

    *words, last = phrase(path[-1])
    ending = fresh(text) if text != last.form else (last,) if place == len(line.words) - 1 else moved([last])
    return Draft(line, trimmed((*words, *ending)))
