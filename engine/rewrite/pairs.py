"""The answer for one pair of lines."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from engine.dictionary import find_rhymes
from engine.errors import EngineError
from engine.pack import Pack
from engine.papers.crhyme import crhyme
from engine.results import Options, Rewritten, Rhyme, Verse
from engine.rewrite.draft import Draft
from engine.rewrite.reading import read_pair
from engine.rewrite.search import Candidate, candidates
from engine.sounds import sounds, spoken_words

DEFAULT_COUNT = 5
_UNFAITHFUL = 5.2  # no dearer rewrite is offered
_FAR_BEHIND = 1.6  # nor one that costs this much more than the best
_OFFERED_RHYMES = 8


def rewrite_pair(pack: Pack, texts: tuple[str, ...], options: Options) -> Rewritten:
    if len(texts) == 1 or not all(map(spoken_words, texts)):
        return Rewritten(texts, Rhyme.NONE)
    lines = read_pair(texts[0], texts[1], pack)
    first, second = (Draft(line, line.words) for line in lines)
    rhyme = sounds(pack.language).rhyme(first.ending, second.ending, options.dialect)
    if rhyme.is_full:
        return Rewritten(texts, rhyme)
    if options.method == "paper":
        verses = crhyme(lines, pack, options.dialect)
    else:
        found = candidates(lines, pack, options.dialect)
        verses = _distinct(one for one in found if one.rhyme.is_full or not rhyme.is_near)
    new = (verse for verse in verses if verse.lines not in options.avoid)
    if alternatives := tuple(islice(new, options.count or DEFAULT_COUNT)):
        return Rewritten(texts, rhyme, alternatives)
    return Rewritten(texts, rhyme, (), _word_rhymes((first.last_word, second.last_word), pack, options))


def _distinct(found: Iterable[Candidate]) -> Iterator[Verse]:
    """No new ending serves twice, so that each result is really another."""
    used: set[str] = set()
    limit = _UNFAITHFUL
    for candidate in found:
        if candidate.cost > limit:
            return
        limit = min(limit, max(candidate.cost + _FAR_BEHIND, _UNFAITHFUL / 2))
        endings = {draft.last_word for draft in candidate.drafts if draft.edits}
        if used.isdisjoint(endings):
            used |= endings
            texts, marks = zip(*(draft.written() for draft in candidate.drafts), strict=True)
            edits = [f"{edit.kind}: {edit.name}" for draft in candidate.drafts for edit in draft.edits]
            yield Verse(texts, candidate.rhyme, marks, -candidate.cost, candidate.parts, "; ".join(edits))


def _word_rhymes(words: Iterable[str], pack: Pack, options: Options) -> dict[str, tuple[str, ...]]:
    offered = {}
    for word in words:
        with suppress(EngineError):  # a word without rhymes is left out
            found = find_rhymes(pack, word, "", replace(options, count=_OFFERED_RHYMES))
            offered[word] = tuple(rhyme.word for rhyme in found[:_OFFERED_RHYMES])
    return offered
