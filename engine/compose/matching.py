"""Finds the scenes that a text calls up, and the nearest ones for a word that no scene lists."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.compose.craft import craft
from engine.compose.scenes import Entry, library
from engine.compose.situations import find_situation
from engine.pack import Pack
from engine.pack.vectors import Floats
from engine.pack.vocabulary import Vocabulary
from engine.text import fold

_LONGEST_ENTRY = 5
_WELL_KNOWN = 4.0  # Zipf: the lemmas of commoner words can be trusted
_TYPICAL = 12  # later topics of a scene are often regional or figurative senses of a word


class Match(NamedTuple):
    start: int
    end: int
    entries: tuple[Entry, ...]
    situation: bool = False  # its words may stand apart and in any order

    @property
    def places(self) -> frozenset[int]:
        return frozenset(range(self.start, self.end))


def find_matches(said: Sequence[str], pack: Pack, occasions: bool) -> list[Match]:
    """Matches that do not overlap, the longest first: of occasions, or of all other scenes."""
    lists = craft(pack.language).words
    found: list[Match] = []
    for size in range(min(_LONGEST_ENTRY, len(said)), 0, -1):
        for start in range(len(said) - size + 1):
            span = said[start : start + size]
            if size == 1 and len(said) > 1 and span[0] in lists["repeatable"] | lists["sentence"]:
                continue
            if all(match.end <= start or start + size <= match.start for match in found):
                entries = _entries(span, pack, occasions)
                found += [Match(start, start + size, entries)] if entries else []
    if situation := find_situation(said, pack, occasions):
        entry, places = situation
        # A set phrase that reaches beyond the cue undoes it: a "first home run" is no first home.
        if not any(
            len(m.places) > 1 and m.places & places and m.end - 1 > max(places) and m.entries[0].is_topic
            for m in found
        ):
            whole = Match(min(places), max(places) + 1, (entry,), situation=True)
            return [whole, *(match for match in found if not match.places & whole.places)]
    return found


def _entries(span: Sequence[str], pack: Pack, occasions: bool) -> tuple[Entry, ...]:
    known, vocabulary = library(pack.language), pack.vocabulary
    for spelling in dict.fromkeys((span[0], vocabulary.lemma(span[0]))):
        phrase = " ".join((spelling, *span[1:]))
        if entries := tuple(
            e for e in known.find(phrase, occasions) if _same_word(phrase, e.bare, vocabulary)
        ):
            return entries
    return ()


def is_accented_verb(word: str, vocabulary: Vocabulary) -> bool:
    """Its accent was typed on purpose: "cerró" is no "cerro"."""
    return not word.isascii() and any("VerbForm=Fin" in r.features for r in vocabulary.analyses(word)[:1])


def _same_word(typed: str, listed: str, vocabulary: Vocabulary) -> bool:
    """Sharing a stem is not enough: "new" is not "news"."""
    if typed != listed and is_accented_verb(typed, vocabulary):
        return vocabulary.lemma(typed) == listed
    if fold(typed) == fold(listed) or vocabulary.lemma(typed) == vocabulary.lemma(listed):
        return True
    return min(len(typed), len(listed)) > 3 and not all(
        vocabulary.frequency(word) > _WELL_KNOWN and vocabulary.analyses(word) for word in (typed, listed)
    )


def neighbours(word: str, pack: Pack, limit: int = 8) -> list[tuple[Entry, float]]:
    """The listed topics nearest in meaning, by use in the corpus and by definition."""
    entries, table = _topic_vectors(pack)
    own = _meanings([word], pack)[0]
    halves = np.count_nonzero([half.any() for half in np.split(own, [pack.vectors.table.shape[1]])])
    if not halves or not entries:
        return []
    # One witness alone is trusted less than two that agree.
    similarities = table @ own * (0.5 if halves == 2 else 0.7)
    return [
        (entries[row], float(similarities[row])) for row in np.argsort(-similarities, kind="stable")[:limit]
    ]


def _meanings(said: Sequence[str], pack: Pack) -> Floats:
    return np.hstack([pack.vectors.of(said), pack.definitions.of(said)])


@cache
def _topic_vectors(pack: Pack) -> tuple[list[Entry], Floats]:
    listed = library(pack.language).all_entries
    entries = [e for e in listed if e.is_topic and e.place < _TYPICAL and e.bare in pack.vocabulary]
    return entries, _meanings([entry.bare for entry in entries], pack)
