"""Where a Spanish synonym can go, and the agreement that it needs there."""

import re
from collections.abc import Iterator
from functools import partial

from engine.lang.es.rewriting.clauses import CLASSES, verb_form
from engine.lang.es.rewriting.nominals import Shape, bases, gender, inflect
from engine.lang.es.rewriting.nouns import noun_sites
from engine.lang.es.rewriting.verbs import verb_sites
from engine.lang.es.sounds import near_key, rhyme, stresses
from engine.pack import Pack
from engine.pack.vocabulary import Vocabulary
from engine.results import Dialect
from engine.rewrite.draft import NEW, Draft, Word, Words, fresh, spelled
from engine.rewrite.grammar import Site, readings

_LONGEST = 5  # words
_DESCRIBED_AS_FEMININE = re.compile(
    r"\b(?:ellas?|nosotras|"
    r"(?:est[oáa]\w*|soy|eres|somos|son|siento|sigo|ando|qued\w+) (?:muy |tan )?\w{3,}as?)\b"
)


def sites(draft: Draft, pack: Pack) -> Iterator[Site]:
    words, vocabulary = draft.words, pack.vocabulary
    for start in range(max(len(words) - _LONGEST, 0), len(words)):
        word, before, rest = words[start], words[:start][-1:], words[start + 1 :]
        if word.place == NEW or (word.pos == "PROPN" and word.form not in CLASSES["kin"]):
            continue
        doubts, form = readings(word, vocabulary), verb_form(word)
        if not rest and any(each.pos == "DET" and each.form != "lo" for each in before):
            doubts["NOUN"] = 0.0
        tail = f" {spelled(rest)}" * bool(rest)
        if "NOUN" in doubts or word.pos == "PROPN":
            yield from noun_sites(draft, start, doubts.get("NOUN", 0.0), vocabulary)
        is_perfect = any(each.lemma == "haber" for each in before)
        is_adjectival = "Part" in word.tag or (form is not None and form.tense in ("participle", "gerund"))
        if not is_perfect and ("ADJ" in doubts or rest or is_adjectival):
            for base, shape in bases(word.form):
                rebuild = partial(_with_adjective, draft, start, base, shape, vocabulary)
                yield Site("adjective", base + tail, rebuild, doubts.get("ADJ", 0.2))
        if form and (form.tense != "participle" or is_perfect):
            yield from verb_sites(draft, start, form, tail, vocabulary)


def _with_adjective(
    draft: Draft, start: int, base: str, shape: Shape, vocabulary: Vocabulary, text: str
) -> Words | None:
    kept, old = draft.words[:start], draft.words[start]
    is_graded = bool(kept) and kept[-1].form in CLASSES["degree"]
    if is_graded and (" " in text or text.endswith("ísimo")):
        return None
    if not _shows_gender(base) and _shows_gender(text):
        shape = shape._replace(feminine=_described_is_feminine(draft, old, vocabulary))
    return kept + fresh(inflect(text, shape))


def _shows_gender(adjective: str) -> bool:
    return inflect(adjective, Shape(True, False)) != adjective


def _described_is_feminine(draft: Draft, adjective: Word, vocabulary: Vocabulary) -> bool:
    """By its noun or subject, or else by how the pair describes anybody."""
    line = draft.line
    for word in line.ancestors(adjective.place)[:3]:
        for noun in (*(child for child in line.children(word.place) if child.relation == "nsubj"), word):
            if noun.pos in ("NOUN", "PROPN") and noun.place != adjective.place:
                return gender(noun.form, vocabulary)
    return any(_DESCRIBED_AS_FEMININE.search(spelled(words)) for words in (line.words, line.beside))


def mend(words: Words) -> Words:
    mended: list[Word] = []
    for word in words:
        before = mended[-1] if mended else word
        if mended and (before.place == NEW or word.place != before.place + 1):
            if before.form in ("a", "de") and word.form == "el":
                mended[-1] = fresh(f"{before.form}l")[0]
                continue
            for usual, other, sound in (("y", "e", r"h?[ií](?![aeo])"), ("o", "u", r"h?[oó]")):
                wanted = other if re.match(sound, word.form) else usual
                if before.form in (usual, other) and before.form != wanted:
                    mended[-1] = fresh(wanted)[0]
        mended.append(word)
    return tuple(mended)


def faintness(first: str, second: str, dialect: Dialect) -> float:
    """An assonance of one vowel is harder to hear than one of two, and so is one that skips a syllable."""
    if rhyme(first, second, dialect).is_full:
        return 0.0
    skips = {stresses(ending.rpartition(" ")[2]).endswith("+--") for ending in (first, second)}
    return (0.8 if len(near_key(first)) > 1 else 1.3) + 1.3 * (len(skips) > 1)
