"""Which rhyme pairs a seed gets: an even deal among the best, so that no favourite takes over."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.compose.bank import bank_for
from engine.compose.cast import Cast
from engine.compose.pairs import Pair, PairSearch
from engine.compose.scoring import Ranker
from engine.pack import Pack
from engine.results import Options

_SMALLEST_HAND, _LARGEST_HAND = 27, 48  # different rhymes that a topic is dealt from
_MARGIN, _WIDEST_MARGIN = 0.6, 2.9  # how far below the best pair a pair in the hand may be
_SPARES = 16  # for requests that want several couplets
_MOST_RHYMES = 56

Rhyming = list[Pair]  # the pairs that end in the same two words


def noise(rng: random.Random) -> float:
    """Gumbel noise: the best score plus this is a sample from the scores' softmax."""
    return -math.log(-math.log(rng.random() or 0.5))


def deal(casts: Sequence[Cast], pack: Pack, options: Options, ranker: Ranker) -> tuple[list[Rhyming], int]:
    """The hand, cut at the seed, then the rest, best first; and the seed's laps round the hand."""
    form = Options(
        style=options.style, metre=options.metre, near_rhyme=options.near_rhyme, dialect=options.dialect
    )
    hand, rest = _ranked(tuple(casts), pack, form, ranker)
    lap, cut = divmod(options.seed or 0, max(len(hand), 1))
    return hand[cut:] + hand[:cut] + rest, lap


@lru_cache(maxsize=32)
def _ranked(casts: tuple[Cast, ...], pack: Pack, form: Options, ranker: Ranker) -> tuple[list[Rhyming], ...]:
    by_words: dict[frozenset[str], Rhyming] = {}
    promise: dict[frozenset[str], float] = {}
    # A bare topic is asked for again and again, so it trades a little closeness for variety.
    least = _SMALLEST_HAND if len(casts[0].keywords) == 1 else 1
    for cast in casts:
        if ranker.ceiling(cast, 1.0) <= _bar(promise.values(), least):
            continue
        closeness, found = math.inf, 0
        for pair in PairSearch(bank_for(cast, pack), pack, form).pairs():
            if pair.closeness < closeness:
                closeness = pair.closeness
                beaten = ranker.ceiling(cast, closeness) <= _bar(promise.values(), least)
                if beaten and len(promise) >= _SPARES:
                    break
            found += pair.words not in promise
            by_words.setdefault(pair.words, []).append(pair)
            promise[pair.words] = max(ranker.promise(pair), promise.get(pair.words, -math.inf))
            if found == _MOST_RHYMES:
                break
    bar = _bar(promise.values(), least)
    ranked = sorted(promise, key=lambda words: -promise[words])
    hand = [by_words[words] for words in ranked[:_LARGEST_HAND] if promise[words] >= bar]
    random.Random(len(hand)).shuffle(hand)
    return hand, [by_words[words] for words in ranked[len(hand) :]]


def _bar(promises: Iterable[float], least: int) -> float:
    """What a pair needs to enter the hand: to be near the best, or less near while the hand is small."""
    best = sorted(promises, reverse=True)
    if not best:
        return -math.inf
    filling = best[least - 1] if len(best) >= least else -math.inf
    return max(best[0] - _WIDEST_MARGIN, min(best[0] - _MARGIN, filling))
