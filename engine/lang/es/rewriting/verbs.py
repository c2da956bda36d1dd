"""One Spanish verb for another: the same tense and person, and a reflexive pronoun only if it needs one."""

import re
from collections.abc import Iterator
from functools import partial

from engine.lang.es.rewriting.clauses import CLASSES, CLITICS, is_finite, verb_form
from engine.lang.es.rewriting.conjugation import Form, conjugate
from engine.pack.vocabulary import Vocabulary
from engine.rewrite.draft import Draft, Words, fresh
from engine.rewrite.grammar import Site

_REFLEXIVES = ("me", "te", "se", "nos", "os", "se")
_LINKS = ("a", "de", "que")


def pronouns(enclitics: str) -> list[str]:
    return re.findall(r"me|te|se|n?os|l[aeo]s?", enclitics)


def group_start(words: Words, place: int) -> tuple[int, int]:
    """Where a verb's pronouns and its first auxiliary stand: "se te | va a enfriar"."""
    first = place
    while first and not is_finite(words[first]):
        before = first - 1 - (words[first - 1].form in _LINKS)
        if before < 0 or words[before].lemma not in CLASSES["climbing"] | {"haber"}:
            break
        first = before
    opening = first
    while opening and words[opening - 1].form in CLITICS:
        opening -= 1
    return opening, first


def verb_sites(draft: Draft, start: int, form: Form, tail: str, vocabulary: Vocabulary) -> Iterator[Site]:
    words = draft.words
    opening, first = group_start(words, start)
    finite = verb_form(words[first])
    person = (
        (1 if finite.tense in ("voseo", "order") else finite.person) if finite and finite.is_finite else None
    )
    clitics = [word.form for word in words[opening:first]] + pronouns(form.enclitics)
    own = _REFLEXIVES[person] if person is not None else "se"

    def rebuild(was_reflexive: bool, text: str) -> Words | None:
        head, _, rest = text.partition(" ")
        is_reflexive, lemma = head.endswith("se"), head.removesuffix("se")
        new, before = form._replace(lemma=lemma), words[:start]
        if not lemma.endswith(("ar", "er", "ir", "ír")):
            return None
        if is_reflexive != was_reflexive:
            if len(clitics) > was_reflexive or form.tense == "order" or (person is None and is_reflexive):
                return None
            if form.tense in ("infinitive", "gerund") and opening == first:
                new = new._replace(enclitics=own * is_reflexive)
            else:
                before = (*words[:opening], *fresh(own * is_reflexive), *words[first:start])
        return before + fresh(f"{conjugate(new, vocabulary)} {rest}")

    objects = [word for word in draft.line.children(words[start].place) if word.relation == "obj"]
    has_object = bool(set(clitics) - {own}) or (not tail and any(w.form not in CLITICS for w in objects))
    is_relative = any(word.form in ("que", "qué") for word in words[max(opening - 3, 0) : opening])
    if own in clitics or (person is None and clitics):
        yield Site("intransitive", f"{form.lemma}se{tail}", partial(rebuild, True))
    doubt = 1.3 if own in clitics or set(clitics) & {"lo", "la", "los", "las"} else 0.6 * has_object
    yield Site("intransitive", form.lemma + tail, partial(rebuild, False), doubt)
    yield Site(
        "transitive", form.lemma + tail, partial(rebuild, False), 0.8 * (not has_object and not is_relative)
    )
