"""The method of Moreno-Jiménez, Torres-Moreno and Wedemann, as the baseline for composing.

Each lexical word of two sentences is replaced, one at a time, by analogy with the topic.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.compose.craft import craft
from engine.compose.finishing import capitalise, last_words
from engine.compose.reading import refuse_abuse
from engine.compose.request import Request
from engine.compose.typed import suggestions
from engine.dictionary.index import NEAR_MARK, rhyme_index
from engine.dictionary.meaning import cosines
from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.pack.vectors import Floats, unit
from engine.pack.vocabulary import Flag
from engine.papers.sentences import Sentence, sentence_sets
from engine.results import Dialect, Options, Verse
from engine.sounds import sounds

_NEAREST = 4000
_REAL_READING = 0.25  # of the commonest one: a rarer reading is likely the tagger's slip
_TRIES = 5  # for each couplet asked for


def compose(pack: Pack, topic: str, options: Options) -> list[Verse]:
    query = _query(pack, topic)
    rng = random.Random(f"{options.seed} {topic.lower()}")
    sets, count = sentence_sets(pack), options.count or 1
    polish = craft(pack.language).agreement.polish
    verses: dict[tuple[str, ...], Verse] = {}
    for _ in range(_TRIES * count if sets else 0):
        [group] = rng.choices(sets, list(map(len, sets)))
        frames = rng.sample(group, 2)
        first = list(_fill(frames[0], query, pack, None))
        second = list(_fill(frames[1], query, pack, first[-1]))
        lines = (capitalise(polish(" ".join(first))) + ",", polish(" ".join(second)) + ".")
        if lines not in options.avoid:
            kind = sounds(pack.language).rhyme(*lines, options.dialect)
            source = " / ".join(" ".join(word for word, _ in frame) for frame in frames)
            verses[lines] = Verse(lines, kind, last_words(lines), source=source)
        if len(verses) == count:
            break
    if not verses:
        raise EngineError(Problem.NO_COUPLET, "The paper's method has no new couplet on that topic.")
    return list(verses.values())


def _query(pack: Pack, topic: str) -> Floats:
    """The paper's topic is one word. Of a phrase, the rarer words weigh more."""
    request = Request(topic, pack)
    refuse_abuse(request)
    words = [word.text for word in request.all_words]
    rarity = np.array([max(0.1, 6.5 - pack.vocabulary.frequency(word)) for word in words])
    if not (query := unit(rarity @ pack.vectors.of(words))).any():
        offered = suggestions(topic, pack)
        message = f"The paper's method does not know that topic. Try: {', '.join(offered)}."
        raise EngineError(Problem.UNKNOWN_TOPIC, message, suggestions=offered)
    return query


def _fill(sentence: Sentence, query: Floats, pack: Pack, rhyme_word: str | None) -> Iterator[str]:
    words = [word for word, _ in sentence]
    first_slot = next(place for place, (_, tag) in enumerate(sentence) if tag)
    for place, (original, tag) in enumerate(sentence):
        if not tag:
            yield original
            continue
        left, right = words[place - 1] if place else ".", words[place + 1] if place + 1 < len(words) else "."
        before, own = pack.vectors.of([left, original])
        target = unit(own + query if place == first_slot else before - own + query)
        rows, scores = _nearest(pack, target, rhyme_word if place == len(words) - 1 else None)
        candidates = [pack.vocabulary.words[row] for row in rows.tolist()]
        means = (scores + _bigram_means(pack, left, candidates, right)) / 2
        best_first = (candidates[row] for row in np.argsort(-means, kind="stable").tolist())
        forms = (_inflected(word, tag, pack) for word in best_first if word not in (left, original))
        yield next((form for form in forms if form and form != rhyme_word), original)


def _nearest(pack: Pack, target: Floats, rhyme_word: str | None) -> tuple[NDArray[np.intp], Floats]:
    """The nearest words' rows and cosines. A word to rhyme with adds its rhymes, and their scores."""
    similarity = _unit_vectors(pack) @ target
    rows = np.sort(np.argsort(-similarity, kind="stable")[:_NEAREST])
    if rhyme_word is None:
        return rows, similarity[rows]
    rimax = _rimax(pack, rhyme_word)
    rows = np.union1d(rows, np.flatnonzero(rimax))
    return rows, np.mean([similarity[rows], rimax[rows]], axis=0)


def _rimax(pack: Pack, word: str) -> Floats:
    """For each full or near rhyme, the cosine of its definitions and the word's. Other words get 0."""
    ear, index, vocabulary = sounds(pack.language), rhyme_index(pack), pack.vocabulary
    scores = np.zeros(len(vocabulary.words), np.float32)
    rows = index.rows([*ear.rhyme_keys(word, Dialect()), NEAR_MARK + ear.near_key(word)], len(scores))
    if word in vocabulary:
        definitions = pack.definitions.table
        scores[rows] = cosines(definitions, rows, unit(definitions[vocabulary.index[word]]))
        scores[vocabulary.index[word]] = 0
    return scores.clip(0, 1)


def _bigram_means(pack: Pack, left: str, candidates: Sequence[str], right: str) -> NDArray[np.float64]:
    logs = pack.ngrams.log_probs([(left, word, right) for word in candidates], order=2)
    return np.asarray(np.exp(np.array(logs)[:, 1:]).mean(axis=1))


def _inflected(word: str, tag: str, pack: Pack) -> str | None:
    """The form of a word that has this tag, if it has one that may be introduced."""
    pos, _, features = tag.partition(" ")
    vocabulary = pack.vocabulary
    lemmas = [reading.lemma for reading in vocabulary.analyses(word)[:1] if reading.pos == pos]
    forms = [
        form
        for lemma in lemmas
        for form in vocabulary.forms(lemma)
        if (form.pos, form.features) == (pos, features)
        and vocabulary.has(form.word, Flag.OPEN)
        and form.seen >= _REAL_READING * vocabulary.analyses(form.word)[0].seen
    ]
    return max(forms, key=lambda form: form.seen).word if forms else None


@cache
def _unit_vectors(pack: Pack) -> Floats:
    return unit(pack.vectors.table)
