"""From a topic to finished couplets."""

import random
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

from engine.compose.bank import Bank
from engine.compose.cast import Cast
from engine.compose.craft import craft
from engine.compose.reading import read_topic
from engine.compose.scoring import score_parts, weigh
from engine.compose.search import Draft, Search, noise
from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.results import Options, Span, Verse
from engine.text import WORD, fold

_DRAFTS = 30
_TEMPERATURE = 0.3
_SENTENCE_START = re.compile(r"(^|[.?!]\s)([¿¡]?)(\w)")


def compose(pack: Pack, topic: str, options: Options, weights: Mapping[str, float]) -> list[Verse]:
    casts = read_topic(topic, pack)
    rng = random.Random(f"{options.seed} {fold(casts[0].noun.text)}")
    count = options.count or 1
    drafts: list[Draft] = []
    for cast in casts:
        # A looser reading is tried only while the closer ones leave little to choose from.
        close = [draft for draft in drafts if min(line.ending.closeness for line in draft.lines) > 0.5]
        if len(close) < _DRAFTS // 3 + count or cast.fidelity >= min(1.0, casts[0].fidelity):
            found = Search(bank_for(cast, pack), pack, options, rng).drafts()
            unseen = (
                draft for draft in found if not options.avoid or _lines(draft, pack) not in options.avoid
            )
            drafts += islice(unseen, _DRAFTS + 6 * (count - 1))
    if not drafts:
        raise EngineError(Problem.NO_COUPLET, "No couplet on that topic fits the metre; try fewer words.")

    prosody = craft(pack.language).prosody
    rhyme = prosody.NEAR_RHYME if options.near_rhyme else prosody.FULL_RHYME
    verses = []
    for draft, parts in zip(drafts, score_parts(drafts, pack), strict=True):
        lines = _lines(draft, pack)
        rounded = {name: round(value, 3) for name, value in parts.items()}
        verses.append(
            Verse(lines, rhyme, last_words(lines), weigh(rounded, weights), rounded, draft.template.text)
        )
    return sample_best(verses, options, rng)


def sample_best(verses: Sequence[Verse], options: Options, rng: random.Random) -> list[Verse]:
    """Sampled among the best, each with rhyme words of its own that the person has not just seen."""
    seen = {_rhyme_words(lines) for lines in options.avoid}
    ranked = sorted(
        (verse for verse in verses if verse.lines not in options.avoid),
        key=lambda verse: (_rhyme_words(verse.lines) in seen, -verse.score - _TEMPERATURE * noise(rng)),
    )
    firsts = {_rhyme_words(verse.lines): verse for verse in reversed(ranked)}
    ranked.sort(key=lambda verse: firsts[_rhyme_words(verse.lines)] is not verse)
    return list({verse.lines: verse for verse in ranked}.values())[: options.count or 1]


@lru_cache(maxsize=64)
def bank_for(cast: Cast, pack: Pack) -> Bank:
    return Bank(cast, pack)


def last_words(lines: Sequence[str]) -> tuple[tuple[Span, ...], ...]:
    return tuple(tuple(word.span() for word in WORD.finditer(line))[-1:] for line in lines)


def capitalise(text: str) -> str:
    return _SENTENCE_START.sub(lambda start: start[1] + start[2] + start[3].upper(), text)


def _lines(draft: Draft, pack: Pack) -> tuple[str, ...]:
    polish = craft(pack.language).agreement.polish
    return tuple(capitalise("\n".join(polish(line.text) for line in draft.lines)).split("\n"))


def _rhyme_words(lines: Sequence[str]) -> frozenset[str]:
    return frozenset(word for line in lines for word in WORD.findall(line)[-1:])
