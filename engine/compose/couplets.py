"""From a topic to finished couplets."""

import random
from collections.abc import Mapping

from engine.compose.craft import craft
from engine.compose.drafts import Draft, fill
from engine.compose.finishing import capitalise, last_words, unseen_first
from engine.compose.reading import read_topic
from engine.compose.sampling import Turn, deal, noise
from engine.compose.scoring import Ranker, ranker_with, score_parts
from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.results import Options, Verse

_DRAFTS_PER_RHYME = 16
_FILLS_PER_RHYME = 60
_TEMPERATURE = 0.2
_AS_GOOD = 0.7  # wordings this near the best take turns


def compose(pack: Pack, topic: str, options: Options, weights: Mapping[str, float]) -> list[Verse]:
    ranker = ranker_with(tuple(sorted(weights.items())))
    turns = deal(read_topic(topic, pack), pack, options, ranker)
    verses: list[Verse] = []
    for turn in (turns[rhyme] for rhyme in unseen_first(turns, options)):
        if wordings := _wordings(turn, pack, options, ranker):
            verses.append(wordings[turn.wording % len(wordings)])
        if len(verses) == (options.count or 1):
            break
    if not verses:
        raise EngineError(Problem.NO_COUPLET, "No couplet on that topic fits the metre; try other words.")
    return sorted(verses, key=lambda verse: -verse.score)


def _wordings(turn: Turn, pack: Pack, options: Options, ranker: Ranker) -> list[Verse]:
    """The best couplets that end in the same two words, shuffled."""
    rng = random.Random(turn.pairs[0].first.phrase.text)
    ways = [(pair, fit) for pair in turn.pairs for fit in pair.fits]
    ways.sort(key=lambda way: -ranker.prior(way[0], way[1][0]) - _TEMPERATURE * noise(rng))
    drafts: list[Draft] = []
    for pair, fit in ways[:_FILLS_PER_RHYME]:
        if len(drafts) < _DRAFTS_PER_RHYME and (draft := fill(pair, fit, pack.language, rng)):
            drafts.append(draft)

    tools = craft(pack.language)
    rhyme = tools.prosody.NEAR_RHYME if options.near_rhyme else tools.prosody.FULL_RHYME
    verses = {}
    for draft, parts in zip(drafts, score_parts(drafts, pack), strict=True):
        text = capitalise("\n".join(tools.agreement.polish(line.text) for line in draft.lines))
        lines = tuple(text.split("\n"))
        if lines not in options.avoid:
            score = ranker.weigh(parts)
            verses[lines] = Verse(lines, rhyme, last_words(lines), score, parts, draft.template.text)
    ranked = sorted(verses.values(), key=lambda verse: -verse.score)
    good = ranked[: max(turn.copies, sum(verse.score >= ranked[0].score - _AS_GOOD for verse in ranked))]
    return rng.sample(good, len(good))
