"""Ways to bring an English clause's complement first, so that its verb or subject ends the line."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.lang.en.rewriting.clauses import CLASSES, is_finite, tag
from engine.lang.en.rewriting.verbs import inflect
from engine.rewrite.draft import COMMA, Draft, Word, Words, fresh, moved

OWNERS = {"my": "mine", "your": "yours", "our": "ours", "his": "his", "her": "hers"}
_WANTING = ("need", "want", "love", "like", "hate", "miss", "crave", "fear")
_POSTURES = (
    "be",
    "sit",
    "stand",
    "lie",
    "live",
    "hang",
    "come",
    "shine",
    "grow",
    "sleep",
    "run",
    "fall",
    "rise",
)
_NO_PASSIVE = CLASSES["stative"] | {
    "get",
    "take",
    "do",
    "say",
    "make",
    "keep",
    "last",
    "leave",
    "play",
    "give",
}
_LONGEST_COMPLEMENT = 5


class Parts(NamedTuple):
    opening: Words
    subject: Words
    verbs: Words  # all between the subject and the complement
    complement: Words


def inversions(draft: Draft, verb: Word, complement: Word) -> Iterator[Draft]:
    line, words = draft.line, draft.words
    main = next(word for word in line.ancestors(verb.place) if word.relation != "xcomp")
    subject = next((word for word in line.children(main.place) if word.relation == "nsubj"), None)
    if subject is None or main.relation not in ("ROOT", "conj") or subject.place > main.place:
        return
    (start, end), cut = line.span(subject.place), line.span(complement.place)[0]
    parts = Parts(words[:start], words[start:end], words[end:cut], moved(words[cut:]))
    fixed = {word.form for word in (*parts.subject, *parts.complement)} & (
        CLASSES["negatives"] | CLASSES["dependent"]
    )
    if (
        fixed
        or not parts.verbs
        or len(parts.complement) > _LONGEST_COMPLEMENT
        or any(map(is_finite, parts.complement))
    ):
        return
    is_plain = (
        parts.verbs == (verb,) and subject.pos in ("NOUN", "PROPN") and is_finite(verb) and not verb.glued
    )
    if complement.relation == "dobj" and complement.pos != "PRON":
        yield from _object_first(draft, parts, verb, complement, subject.pos == "PRON")
        if is_plain and verb.lemma not in _NO_PASSIVE and tag(verb) == "VBD":
            yield _passive(draft, parts, verb, complement)
    elif is_plain and (cost := _subject_last(parts, verb, complement)):
        order = (*parts.opening, *parts.complement, verb, *parts.subject)
        yield draft.edited(order, "move", "inversion", cost)


def afterthought(draft: Draft) -> Iterator[Draft]:
    """The subject comes last, and a pronoun takes its place: "they're turning red, the leaves"."""
    line, words = draft.line, draft.words
    root = line.ancestors(len(words) - 1)[-1]
    subject = next((word for word in line.children(root.place) if word.relation.startswith("nsubj")), None)
    if subject is None or subject.pos != "NOUN" or line.is_question or sum(map(is_finite, words)) != 1:
        return
    start, end = line.span(subject.place)
    pronoun = next((name for name in ("he", "she", "somebody") if subject.lemma in CLASSES[name]), "it")
    pronoun = "they" if tag(subject) == "NNS" else pronoun
    is_known = words[start].form in ("the", "this", "that", *OWNERS)
    if (
        is_known
        and pronoun != "somebody"
        and end - start <= 4
        and not any(w.pos in ("PUNCT", "CCONJ") for w in words[start:])
    ):
        order = (*words[:start], *fresh(pronoun), *words[end:], COMMA, *moved(words[start:end]))
        yield draft.edited(order, "move", "afterthought", 1.75)


def _subject_last(parts: Parts, verb: Word, complement: Word) -> float | None:
    """ "Cold is the night", "on the fence sat an owl"."""
    first = parts.complement[0].form
    if complement.relation == "prep":
        return 0.8 if verb.lemma in _POSTURES and first in CLASSES["place_prepositions"] else None
    if verb.lemma == "be" and complement.relation == "attr" and first in ("the", *OWNERS):
        return 0.9
    return 1.5 if verb.lemma == "be" and complement.relation == "acomp" else None


def _object_first(draft: Draft, parts: Parts, verb: Word, thing: Word, is_light: bool) -> Iterator[Draft]:
    """ "Coffee is what I need", or in verse "coffee I need"."""
    clause, is_plural = parts.subject + parts.verbs, tag(thing) == "NNS"
    is_past = any(tag(word) == "VBD" for word in parts.verbs)
    be = (("is", "was"), ("are", "were"))[is_plural][is_past]
    is_denied = any(word.form in CLASSES["negatives"] for word in parts.verbs)
    what = ("things" if is_plural else "something") if is_denied else "what"
    doubt = 0.5 * (not is_light) + 0.15 * max(len(parts.verbs) - 3, 0) + 0.5 * (parts.verbs[-1] != verb)
    cost = 0.9 if verb.lemma in _WANTING else 1.2 if is_denied else 1.5
    order = (*parts.opening, *parts.complement, *fresh(f"{be} {what}"), *clause)
    yield draft.edited(order, "move", "cleft", cost + doubt)
    yield draft.edited((*parts.opening, *parts.complement, *clause), "move", "object", 1.6 + doubt)


def _passive(draft: Draft, parts: Parts, verb: Word, thing: Word) -> Draft:
    is_plural = tag(thing) == "NNS" or any(word.form == "and" for word in parts.complement)
    link = fresh(f"{'were' if is_plural else 'was'} {inflect(verb.lemma, 'VBN')} by")
    owned = parts.complement[0].form in ("his", "her", "its", "their")  # by the subject, which now follows
    return draft.edited(
        (*parts.opening, *parts.complement, *link, *parts.subject), "move", "passive", 0.9 + owned
    )
