"""Where a Spanish synonym can go, and the agreement that it needs there."""

import re
from collections.abc import Iterator
from functools import partial

from engine.lang.es.rewriting.clauses import CLASSES, verb_form
from engine.lang.es.rewriting.conjugation import Form, conjugate
from engine.lang.es.rewriting.nominals import Shape, agreeing, bases, gender, inflect, shown_shape
from engine.lang.es.rewriting.verbs import verb_sites
from engine.lang.es.sounds import near_key, rhyme
from engine.pack import Pack
from engine.pack.vocabulary import Vocabulary
from engine.results import Dialect
from engine.rewrite.draft import NEW, Draft, Word, Words, fresh, spelled
from engine.rewrite.grammar import Site

_OWNERS = {"mi": 0, "mis": 0, "tu": 1, "tus": 1}
_CONTRACTED = {"al": "a", "del": "de"}
_LEAST_SHARE = 0.25  # of a word's uses, for a reading to be tried against the parser's


def sites(draft: Draft, pack: Pack) -> Iterator[Site]:
    words, vocabulary = draft.words, pack.vocabulary
    for start in range(max(len(words) - 5, 0), len(words)):
        word, kept, rest = words[start], words[:start], words[start + 1 :]
        if (
            word.pos == "PROPN" and word.form not in ("mamá", "papá", "abuela", "abuelo")
        ) or word.place == NEW:
            continue
        readings = vocabulary.analyses(word.form)
        uses = sum(reading.seen for reading in readings)
        doubts = {reading.pos: 0.6 for reading in readings if reading.seen > _LEAST_SHARE * uses} | {
            word.pos: 0.0
        }
        if kept and kept[-1].pos == "DET" and not rest:
            doubts["NOUN"] = 0.0
        tail = f" {spelled(rest)}" * bool(rest)
        if "NOUN" in doubts:
            yield from _nouns(draft, start, tail, (), doubts["NOUN"], vocabulary)
            if len(rest) == 1 and rest[0].pos == "ADJ":
                yield from _nouns(draft, start, "", rest, doubts["NOUN"] + 0.15, vocabulary)
        form = verb_form(word)
        after_haber = bool(kept) and kept[-1].lemma == "haber"
        if "ADJ" in doubts or rest or "Part" in word.tag or (form and form.tense in ("participle", "gerund")):
            for base, shape in [] if after_haber else bases(word.form):
                rebuild = partial(_with_adjective, draft, start, base, shape, vocabulary)
                yield Site("adjective", base + tail, rebuild, doubts.get("ADJ", 0.2))
        if form and (form.tense != "participle" or after_haber):
            yield from verb_sites(draft, start, form, tail, vocabulary)


def _nouns(
    draft: Draft, start: int, tail: str, after: Words, doubt: float, vocabulary: Vocabulary
) -> Iterator[Site]:
    words, noun = draft.words, draft.words[start]
    first = start
    while first and (words[first - 1].pos in ("DET", "ADJ", "NUM") or words[first - 1].form in _CONTRACTED):
        if words[first - 1].pos == "ADJ" and words[first - 1].head != noun.place:
            break
        first -= 1
    shown = next(filter(None, (shown_shape(word.form) for word in words[first:start])), None)
    is_feminine = (
        shown.feminine if shown and noun.form not in CLASSES["feminine"] else gender(noun.form, vocabulary)
    )
    # A pronoun or an adjective elsewhere may agree with it.
    is_tied = noun.relation == "nsubj" and words[noun.head if noun.head < len(words) else start].pos == "ADJ"
    rebuild = partial(
        _with_noun, words[:first], words[first:start], after, is_feminine if is_tied else None, vocabulary
    )
    doubt += 0.5 * (first == start and first > 0 and words[first - 1].pos in ("ADP", "VERB"))
    if first == start - 1 and words[first].form in _OWNERS and not tail and not after:
        shape = Shape(is_feminine, words[first].form.endswith("s"))
        yield Site("owned", vocabulary.lemma(noun.form), partial(_with_use, words, shape, vocabulary), doubt)
    for base, shape in bases(noun.form):
        person = Shape(is_feminine, shape.plural)
        yield Site("person", base + tail, lambda text, s=person: rebuild(inflect(text, s), s), doubt)  # type: ignore[misc]
        if not shape.feminine:
            yield Site("noun", base + tail, partial(_counted, rebuild, shape.plural, vocabulary), doubt)
    if (was_plural := noun.form.endswith("s")) or not any(word.pos == "NUM" for word in words[first:start]):

        def with_mass(text: str) -> Words | None:
            head = text.split()[0]
            plural = bool(re.search(r"[aeo]s$", head))
            if plural != was_plural and (noun.relation == "nsubj" or after):
                return None
            return rebuild(text, Shape(gender(head, vocabulary), plural))

        yield Site("mass", noun.form + tail, with_mass, doubt)


def _with_use(words: Words, shape: Shape, vocabulary: Vocabulary, verb: str) -> Words:
    """ "Mi coche" becomes "el coche que conduzco"."""
    *kept, owner, noun = words
    lemma, _, tense = verb.partition(":")
    use = conjugate(Form(lemma, tense or "present", _OWNERS[owner.form]), vocabulary)
    return (*kept, *fresh(agreeing("el", shape, noun.form, vocabulary)), noun, *fresh(f"que {use}"))


def _counted(
    rebuild: "partial[Words | None]", plural: bool, vocabulary: Vocabulary, text: str
) -> Words | None:
    head = text.split()[-1 if text.startswith(("mal ", "media ", "recién ")) else 0]
    if plural and head != text.split()[0]:
        return None
    return rebuild(inflect(text, Shape(False, plural), whole=True), Shape(gender(head, vocabulary), plural))


def _with_noun(
    kept: Words,
    modifiers: Words,
    after: Words,
    tied: bool | None,
    vocabulary: Vocabulary,
    text: str,
    shape: Shape,
) -> Words | None:
    if tied is not None and tied != shape.feminine:
        return None
    agreed: list[Word] = []
    for place, word in enumerate(modifiers):
        following = modifiers[place + 1].form if place + 1 < len(modifiers) else text
        if word.form in _CONTRACTED:
            article = agreeing("el", shape, following, vocabulary)
            new = word.form if article == "el" else f"{_CONTRACTED[word.form]} {article}"
        else:
            new = (
                word.form
                if word.pos == "NUM" and word.form not in ("un", "una")
                else agreeing(word.form, shape, following, vocabulary)
            )
        agreed += (word,) if new == word.form else fresh(new)
    endings = [fresh(agreeing(word.form, shape, "", vocabulary))[0] for word in after]
    return (*kept, *agreed, *fresh(text), *endings)


def _with_adjective(
    draft: Draft, start: int, base: str, shape: Shape, vocabulary: Vocabulary, text: str
) -> Words | None:
    kept, old = draft.words[:start], draft.words[start]
    is_graded = bool(kept) and kept[-1].form in CLASSES["degree"]
    if is_graded and (" " in text or text.endswith("ísimo")):
        return None
    feminine, masculine = inflect(base, Shape(True, False)), inflect(text, Shape(False, False))
    if (
        feminine == base and inflect(text, Shape(True, False)) != masculine
    ):  # the old word did not show a gender
        shape = shape._replace(feminine=_described_is_feminine(draft, old, vocabulary))
    return kept + fresh(inflect(text, shape))


def _described_is_feminine(draft: Draft, adjective: Word, vocabulary: Vocabulary) -> bool:
    line = draft.line
    for word in line.ancestors(adjective.place)[:3]:
        subjects = [child for child in line.children(word.place) if child.relation == "nsubj"]
        for noun in (*subjects, *[word] * (word.pos == "NOUN")):
            return noun.form in ("ella", "ellas", "nosotras") or (
                noun.pos in ("NOUN", "PROPN") and gender(noun.form, vocabulary)
            )
    return any(
        word.pos == "ADJ" and word.form.endswith(("a", "as")) and word.relation != "amod"
        for word in line.words + line.beside
    )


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
    """An assonance of one vowel is harder to hear than one of two."""
    return 0.0 if rhyme(first, second, dialect).is_full else 0.8 if len(near_key(first)) > 1 else 1.3
