"""Which rhyme a seed gets: a deal among the best pairs, so that no favourite takes over."""

import math
import random
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.compose.bank import bank_for
from engine.compose.cast import Cast
from engine.compose.drafts import fill
from engine.compose.pairs import Fit, Pair, PairSearch
from engine.compose.scoring import Ranker
from engine.pack import Pack
from engine.results import Options

_DECK = 50  # turns before the seeds come round again
_SMALLEST_HAND, _LARGEST_HAND = 26, 28  # different rhymes that a bare topic is dealt from
_FEWEST_RHYMES = 5
_MOST_TURNS, _TURNS_PER_LESSER = 5, 5
_MARGIN, _WIDEST_MARGIN = 1.65, 4.5  # how far below the best pair a pair in the hand may be
_SHARPNESS = 2.5  # how strongly the better pairs draw the spare turns
_OUTDONE = 0.5  # a pair this far below another on the same words is never heard
_TRIES = 10
_SPARES = 12  # rhymes kept for requests that want several couplets

Words = frozenset[str]


class Turn(NamedTuple):
    words: Words
    pairs: list[Pair]  # all that end in these words
    wording: int = 0  # counts the times that the rhyme has come up before


def noise(rng: random.Random) -> float:
    """Gumbel noise: the best score plus this is a sample from the scores' softmax."""
    return -math.log(-math.log(rng.random() or 0.5))


def deal(casts: Sequence[Cast], pack: Pack, options: Options, ranker: Ranker) -> list[Turn]:
    """A turn for each rhyme: the deck, cut at the seed, and then the other rhymes, best first."""
    deck, rest = _deck(tuple(casts), pack, replace(options, seed=None, count=None, avoid=frozenset()), ranker)
    lap, cut = divmod((options.seed or 0) + zlib.crc32(repr(casts[0].given).encode()), max(len(deck), 1))
    copies = Counter(turn.words for turn in deck)
    dealt: dict[Words, Turn] = {}
    for turn in deck[cut:] + deck[:cut] + rest:
        dealt.setdefault(turn.words, turn._replace(wording=turn.wording + lap * copies[turn.words]))
    return list(dealt.values())


@lru_cache(maxsize=32)
def _deck(casts: tuple[Cast, ...], pack: Pack, form: Options, ranker: Ranker) -> tuple[list[Turn], ...]:
    # A bare topic is asked for again and again, so it trades a little closeness for variety.
    least = _SMALLEST_HAND if len(casts[0].keywords) == 1 else 1
    pairs, promise = _gather(casts, pack, form, ranker, least)
    ranked = sorted(promise, key=lambda words: -promise[words])
    bar = _bar(promise.values(), least)
    best = [words for words in ranked[:_LARGEST_HAND] if promise[words] >= promise[ranked[0]] - _MARGIN]
    # A rhyme gets no more turns than it has ways to be worded.
    room = {words: min(_MOST_TURNS, sum(len(pair.fits) for pair in pairs[words]) // 2) for words in best}
    again = [(words, turn) for words in best for turn in range(1, room[words])]
    again.sort(key=lambda extra: math.log(extra[1]) - _SHARPNESS * promise[extra[0]])
    # Sense wins over variety: the lesser rhymes get only a small share of the deck.
    most_lesser = max(_FEWEST_RHYMES - len(best), min(len(best) + len(again), _DECK) // _TURNS_PER_LESSER)
    lesser = [words for words in ranked[len(best) : _LARGEST_HAND] if promise[words] >= bar][:most_lesser]
    hand = best + lesser
    turns = ([(words, 0) for words in hand] + again)[:_DECK]
    random.Random(len(hand)).shuffle(turns)
    deck = [Turn(words, pairs[words], turn) for words, turn in turns]
    return deck, [Turn(words, pairs[words]) for words in ranked[len(hand) :]]


def _gather(
    casts: Sequence[Cast], pack: Pack, form: Options, ranker: Ranker, least: int
) -> tuple[dict[Words, list[Pair]], dict[Words, float]]:
    """The pairs by rhyme, and each rhyme's promise. Stops where nothing more could enter the hand."""
    pairs: dict[Words, list[Pair]] = {}
    promise: dict[Words, float] = {}
    rng = random.Random(0)

    def beaten(cast: Cast, closeness: float) -> bool:
        return ranker.ceiling(cast, closeness) <= _bar(promise.values(), least)

    for cast in casts:
        if beaten(cast, 1.0):
            continue
        closeness, before = math.inf, len(promise)
        for pair in PairSearch(bank_for(cast, pack), pack, form).pairs():
            if pair.closeness < closeness and len(promise) >= _SPARES and beaten(cast, pair.closeness):
                break
            closeness = pair.closeness
            fits = sorted(pair.fits, key=lambda fit: -ranker.template_worth(fit[0]))
            if ranker.prior(pair, fits[0][0]) < promise.get(pair.words, -math.inf) - _OUTDONE:
                continue
            if fits := _from_first_fillable(pair, fits, pack, rng):
                pairs.setdefault(pair.words, []).append(pair._replace(fits=fits))
                promise[pair.words] = max(ranker.prior(pair, fits[0][0]), promise.get(pair.words, -math.inf))
            if len(promise) - before == _DECK:
                break
    return pairs, promise


def _from_first_fillable(pair: Pair, fits: list[Fit], pack: Pack, rng: random.Random) -> list[Fit]:
    return next((fits[n:] for n, fit in enumerate(fits[:_TRIES]) if fill(pair, fit, pack.language, rng)), [])


def _bar(promises: Iterable[float], least: int) -> float:
    """What a pair needs to enter the hand: to be near the best, or less near while the hand is small."""
    best = sorted(promises, reverse=True)
    if not best:
        return -math.inf
    filling = best[least - 1] if len(best) >= least else -math.inf
    return max(best[0] - _WIDEST_MARGIN, min(best[0] - _MARGIN, filling))
