"""From a topic to finished couplets."""

import random
from collections.abc import Mapping

from engine.compose.craft import craft
from engine.compose.drafts import Draft, fill
from engine.compose.finishing import capitalise, last_words, rhyme_words
from engine.compose.reading import read_topic
from engine.compose.sampling import Rhyming, deal, noise
from engine.compose.scoring import Ranker, score_parts
from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.results import Options, Verse

_DRAFTS_PER_RHYME = 12
_FILLS_PER_RHYME = 60
_TEMPERATURE = 0.2
_AS_GOOD = 0.4  # wordings this near the best take turns
_DISAPPOINTMENT = 0.7  # a rhyme whose drafts fall this far below its promise waits for the others


def compose(pack: Pack, topic: str, options: Options, weights: Mapping[str, float]) -> list[Verse]:
    ranker = Ranker(tuple(sorted(weights.items())))
    rhymes, lap = deal(read_topic(topic, pack), pack, options, ranker)
    seen = {rhyme_words(lines) for lines in options.avoid}
    count = options.count or 1
    verses: list[Verse] = []
    spares: list[Verse] = []
    for rhyming in sorted(rhymes, key=lambda rhyming: rhyming[0].words in seen):
        wordings = _wordings(rhyming, pack, options, ranker)
        if wordings:
            chosen = wordings[lap % len(wordings)]
            promised = max(map(ranker.promise, rhyming))
            (verses if ranker.foreseen(chosen.parts) > promised - _DISAPPOINTMENT else spares).append(chosen)
        if len(verses) == count:
            break
    if not verses and not spares:
        raise EngineError(Problem.NO_COUPLET, "No couplet on that topic fits the metre; try other words.")
    return sorted((verses + spares)[:count], key=lambda verse: -verse.score)


def _wordings(rhyming: Rhyming, pack: Pack, options: Options, ranker: Ranker) -> list[Verse]:
    """The best couplets that end in the same two words, shuffled."""
    rng = random.Random(rhyming[0].first.phrase.text)
    ways = [(pair, fit) for pair in rhyming for fit in pair.fits]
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
    # The runner-up gets more slack, so that a rhyme that comes round again is worded anew.
    slack = (2 * _AS_GOOD if place == 1 else _AS_GOOD for place in range(len(ranked)))
    good = [verse for verse, gap in zip(ranked, slack, strict=True) if verse.score >= ranked[0].score - gap]
    rng.shuffle(good)
    return good
