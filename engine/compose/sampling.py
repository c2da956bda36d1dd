"""Which rhyme a seed gets: a deal among the best pairs, so that no favourite takes over."""

import math
import random
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import nlargest
from itertools import groupby, islice
from typing import NamedTuple

from engine.compose.bank import bank_for
from engine.compose.cast import Cast
from engine.compose.drafts import fill
from engine.compose.pairs import Fit, Pair, PairSearch
from engine.compose.scoring import Ranker
from engine.pack import Pack
from engine.results import Options

_DECK = 50  # turns before the seeds come round again
_HAND = 26  # different rhymes in it
_FEWEST_RHYMES = 5
_MOST_TURNS, _TURNS_PER_LESSER = 5, 5
# How far below the best pair a pair in the hand may be. A bare topic is asked for again and again, so it
# trades a little for variety.
_MARGIN, _BARE_MARGIN, _WIDEST_MARGIN = 1.8, 3.0, 4.5
_SHARPNESS = 2.5  # how strongly the better pairs draw the spare turns
_OUTDONE = 0.4  # a pair this far below another on the same words is never heard
_TRIES, _TIER = 10, 400  # templates tried for a pair, and stopgap pairs read at one closeness
_SPARES = 12  # rhymes kept for requests that want several couplets

Words = frozenset[str]


class Turn(NamedTuple):
    words: Words
    pairs: list[Pair]  # all that end in these words
    wording: int = 0  # counts the times that the rhyme has come up before
    copies: int = 1  # its turns in the deck


def noise(rng: random.Random) -> float:
    """Gumbel noise: the best score plus this is a sample from the scores' softmax."""
    return -math.log(-math.log(rng.random() or 0.5))


def deal(casts: Sequence[Cast], pack: Pack, options: Options, ranker: Ranker) -> dict[Words, Turn]:
    """A turn for each rhyme: the deck, cut at the seed, and then the other rhymes, best first."""
    form = replace(
        options, seed=None, count=options.count if (options.count or 0) > _SPARES else None, avoid=frozenset()
    )
    deck, rest = _deck(tuple(casts), pack, form, ranker)
    lap, cut = divmod((options.seed or 0) + zlib.crc32(repr(casts[0].given).encode()), max(len(deck), 1))
    dealt: dict[Words, Turn] = {}
    for turn in deck[cut:] + deck[:cut] + rest:
        dealt.setdefault(turn.words, turn._replace(wording=turn.wording + lap * turn.copies))
    return dealt


@lru_cache(maxsize=32)
def _deck(casts: tuple[Cast, ...], pack: Pack, form: Options, ranker: Ranker) -> tuple[list[Turn], ...]:
    is_bare = len(casts[0].keywords) == 1
    pairs, promise = _gather(casts, pack, form, ranker, _HAND if is_bare else _SPARES)
    ranked = sorted(promise, key=lambda words: -promise[words])
    behind = {words: promise[ranked[0]] - promise[words] for words in ranked[:_HAND]}
    best = [words for words, gap in behind.items() if gap <= (_BARE_MARGIN if is_bare else _MARGIN)]
    # A rhyme gets no more turns than it has ways to be worded.
    room = {words: min(_MOST_TURNS, sum(len(pair.fits) for pair in pairs[words]) // 2) for words in best}
    again = [(words, turn) for words in best for turn in range(1, room[words]) if behind[words] <= _MARGIN]
    again.sort(key=lambda extra: math.log(extra[1]) + _SHARPNESS * behind[extra[0]])
    # Sense wins over variety: the lesser rhymes get only a small share of the deck.
    spare = is_bare * min(len(best) + len(again), _DECK) // _TURNS_PER_LESSER
    lesser = [words for words in list(behind)[len(best) :] if behind[words] <= _WIDEST_MARGIN]
    hand = best + lesser[: max(spare, is_bare * (_FEWEST_RHYMES - len(best)))]
    turns = ([(words, 0) for words in hand] + again)[:_DECK]
    random.Random(len(hand)).shuffle(turns)
    copies = Counter(words for words, _ in turns)
    deck = [Turn(words, pairs[words], turn, copies[words]) for words, turn in turns]
    return deck, [Turn(words, pairs[words]) for words in ranked[len(hand) :]]


def _gather(
    casts: Sequence[Cast], pack: Pack, form: Options, ranker: Ranker, wanted: int
) -> tuple[dict[Words, list[Pair]], dict[Words, float]]:
    """The pairs by rhyme, and each rhyme's promise. Stops where nothing more could be among those wanted."""
    pairs: dict[Words, list[Pair]] = {}
    promise: dict[Words, float] = {}
    rng, needed = random.Random(0), max(_SPARES, form.count or 0)

    def bar() -> float:
        best = nlargest(max(wanted, needed), promise.values())
        if len(best) < needed:
            return -math.inf
        # Past those needed as spares, only a rhyme that could be dealt is worth finding.
        dealt = max(best[0] - _WIDEST_MARGIN, best[-1] if len(best) >= wanted else -math.inf)
        return min(dealt, best[needed - 1])

    # A topic's own long second lines are few and often enough, so the rest is read only if needed.
    for cast in [*(cast.on_its_own() for cast in casts), *casts]:
        if not cast.sources or ranker.ceiling(cast, 1.0) <= bar():
            continue
        search = PairSearch(bank_for(cast, pack), pack, form)
        for closeness, tier in groupby(search.pairs(), key=lambda pair: pair.closeness):
            if ranker.ceiling(cast, closeness) <= (lowest := bar()):
                break
            read = islice(tier, None if cast.payoffs_only else _TIER)
            ordered = (pair._replace(fits=ranker.best_first(pair.fits)) for pair in read)
            hopes = sorted(((ranker.prior(p, p.fits[0][0]), p) for p in ordered), key=lambda hope: -hope[0])
            for hope, pair in hopes:
                known = promise.get(pair.words, -math.inf)
                if hope > max(lowest, known - _OUTDONE) and (fits := _from_first_fillable(pair, pack, rng)):
                    pairs.setdefault(pair.words, []).append(pair._replace(fits=fits))
                    promise[pair.words] = max(ranker.prior(pair, fits[0][0]), known)
                    lowest = bar()
    return pairs, promise


def _from_first_fillable(pair: Pair, pack: Pack, rng: random.Random) -> list[Fit]:
    fillable = (n for n, fit in enumerate(pair.fits[:_TRIES]) if fill(pair, fit, pack.language, rng))
    return pair.fits[next(fillable, len(pair.fits)) :]
