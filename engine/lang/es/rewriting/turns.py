"""Spanish constructions that say the same with another word last."""

import re
from collections.abc import Iterator

from engine.lang.es.rewriting.clauses import CLASSES, CLITICS, is_finite, verb_form
from engine.lang.es.rewriting.conjugation import Form, conjugate
from engine.lang.es.rewriting.nominals import STRESSED_A, Shape, agreeing, bases, gender, inflect
from engine.lang.es.rewriting.verbs import group_start, pronouns
from engine.pack import Pack
from engine.pack.vocabulary import Vocabulary
from engine.rewrite.draft import Draft, Words, fresh, moved

_OWNERS = {"mi": "mío", "mis": "mío", "tu": "tuyo", "tus": "tuyo"}
_STRONG_PRONOUNS = {"me": "a mí", "te": "a ti"}
_SOFTENED = (("c[oa]$", "qu"), ("g[oa]$", "gu"), ("z[oa]$", "c"), ("(?<![aeiou])[oae]$", ""), ("(?<=l)$", ""))
_UNACCENTED = str.maketrans("áéíóú", "aeiou")
_FAMILIAR = 2.3  # Zipf, for a derived word


def turns(draft: Draft, pack: Pack) -> Iterator[Draft]:
    if len(draft.words) > 1:
        for turn in (_adjective, _owner, _suffix, _pronouns, _future, _copula, _verb_earlier, _emphasis):
            yield from turn(draft, pack.vocabulary)
        yield from _opening_last(draft)


def unfronted(clause: Words) -> Words:
    """ "De nada se asusta nunca" leaves "no se asusta nunca"."""
    verb = next((place for place, word in enumerate(clause) if is_finite(word)), len(clause))
    before, after = (
        {word.form for word in part} & CLASSES["negatives"] for part in (clause[:verb], clause[verb:])
    )
    if before or not after:
        return clause
    start = group_start(clause, verb)[0]
    return (*clause[:start], *fresh("no"), *clause[start:])


def _opening_last(draft: Draft) -> Iterator[Draft]:
    """An opening that the parser often misreads: "un gorro me puse", "sin parar llovió"."""
    skipped = draft.words[0].form in CLASSES["openers"]
    opening, words = draft.words[:skipped], draft.words[skipped:]
    verbs = [place for place, word in enumerate(words) if is_finite(word)]
    if len(verbs) != 1 or any(word.is_pause for word in words):
        return
    cut = group_start(words, verbs[0])[0]
    front, rest = words[:cut], words[cut:]
    is_thing = (
        cut > 1
        and front[0].form in CLASSES["indefinite"]
        and all(w.pos in ("NOUN", "ADJ") for w in front[1:])
    )
    if (is_thing and not any(w.relation == "obj" and w.pos == "NOUN" for w in rest)) or (
        cut == 2 and front[0].form in ("sin", "al")
    ):
        yield draft.edited((*opening, *rest, *moved(front)), "move", "opening", 0.7)


def _adjective(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """ "La noche oscura" and "la oscura noche"."""
    *kept, one, other = draft.words
    adjective = one if other.pos == "NOUN" else other
    base = next((base for base, _ in bases(adjective.form) if base in CLASSES["mobile"]), None)
    if {one.pos, other.pos} != {"NOUN", "ADJ"} or (kept and kept[-1].form in CLASSES["degree"]):
        return
    if (
        adjective.relation == "amod"
        and base
        and adjective.form not in ("bueno", "malo")
        and STRESSED_A.isdisjoint((one.form, other.form))
    ):
        shifts_sense = base in ("viejo", "nuevo", "bueno", "malo", "alto")
        cost = (0.4 if adjective is one else 0.6) + 0.4 * shifts_sense
        yield draft.edited((*kept, *moved([other]), one), "move", "adjective", cost)


def _owner(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """ "Mi casa" becomes "la casa mía"."""
    *kept, owner, noun = draft.words
    if owner.form in _OWNERS and noun.pos == "NOUN":
        shape = Shape(gender(noun.form, vocabulary), owner.form.endswith("s"))
        article = agreeing("el", shape, noun.form, vocabulary)
        order = (*kept, *fresh(article), noun, *fresh(inflect(_OWNERS[owner.form], shape)))
        yield draft.edited(order, "move", "owner", 1.7)


def _suffix(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """ "Muy cansado" becomes "cansadísimo"; "un rato", "un ratito"."""
    *kept, before, last = draft.words
    singular = last.form.removesuffix("s")
    stem = next((re.sub(old, new, singular) for old, new in _SOFTENED if re.search(old, singular)), "")
    ending = ("a" if singular.endswith("a") else "o") + "s" * (singular != last.form)
    stem = stem.translate(_UNACCENTED)
    if stem and before.form == "muy" and singular[-1] in "oa" and f"{stem}ísimo" in vocabulary:
        yield draft.edited((*kept, *fresh(f"{stem}ísim{ending}")), "swap", "superlative", 0.5)
    small = f"{stem}it{ending}"
    is_common = vocabulary.frequency(small) >= _FAMILIAR and not any(
        r.pos in ("VERB", "PROPN") for r in vocabulary.analyses(small)[:1]
    )
    if stem and last.pos == "NOUN" and singular[-1] in "oa" and is_common:
        yield draft.edited((*kept, before, *fresh(small)), "swap", "diminutive", 1.4)


def _pronouns(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """ "Te quiero ver" and "quiero verte"."""
    words, form = draft.words, verb_form(draft.words[-1])
    opening, verb = group_start(words, len(words) - 1)
    if form is None or form.tense not in ("infinitive", "gerund") or not is_finite(words[verb]):
        return
    if form.enclitics and opening == verb:
        freed = fresh(" ".join(pronouns(form.enclitics)))
        bare = fresh(conjugate(form._replace(enclitics=""), vocabulary))[0]
        last = words[-1]._replace(text=bare.text, form=bare.form, tag=f"V {form.tense} 0 ", moved=True)
        yield draft.edited((*words[:verb], *freed, *words[verb:-1], last), "move", "pronoun", 0.25)
    elif opening < verb and not form.enclitics:
        enclitics = "".join(word.form for word in words[opening:verb])
        joined = conjugate(form._replace(enclitics=enclitics), vocabulary)
        last = words[-1]._replace(text=joined, form=joined, tag=f"V {form.tense} 0 {enclitics}", moved=True)
        yield draft.edited((*words[:opening], *words[verb:-1], last), "move", "pronoun", 0.25)


def _future(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """ "Volveré" and "voy a volver"."""
    words, form = draft.words, verb_form(draft.words[-1])
    verb = group_start(words, len(words) - 1)[1]
    if form and form.tense == "future":
        going = fresh(conjugate(Form("ir", "present", form.person), vocabulary) + " a")
        last = words[-1]._replace(text=form.lemma, form=form.lemma, tag="V infinitive 0 ", moved=True)
        yield draft.edited((*words[:-1], *going, last), "swap", "future", 0.35)
    elif form and form.tense == "infinitive" and not form.enclitics and verb == len(words) - 3:
        helper = verb_form(words[verb])
        if helper and helper[:2] == ("ir", "present") and helper.person != 3:
            future = conjugate(Form(form.lemma, "future", helper.person), vocabulary)
            last = words[-1]._replace(text=future, form=future, tag=f"V future {helper.person} ", moved=True)
            yield draft.edited((*words[:verb], last), "swap", "future", 0.45)


def _copula(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """ "La sopa está fría" becomes "la sopa fría está": verse allows it."""
    words = draft.words
    for verb in words[-4:-1]:
        rest = words[verb.place + 1 :]
        before = words[verb.place - 1].form if verb.place else ""
        if (
            verb.relation == "cop"
            and is_finite(verb)
            and verb.head > verb.place
            and before not in (*CLITICS, "no")
            and not any(map(is_finite, rest))
        ):
            yield draft.edited((*words[: verb.place], *moved(rest), verb), "move", "copula", 1.7)


def _verb_earlier(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """A last verb goes before its noun: "cuando el sol sale" becomes "cuando sale el sol"."""
    words = draft.words
    end = group_start(words, len(words) - 1)[0]
    end -= end > 0 and words[end - 1].form == "no"
    start = end
    while start and words[start - 1].pos in ("NOUN", "PROPN", "ADJ", "DET", "NUM"):
        start -= 1
    start = max((word.place for word in words[start:end] if word.relation == "det"), default=start)
    is_governed = start > 0 and words[start - 1].pos in ("ADP", "VERB", "AUX")
    has_noun = any(word.pos in ("NOUN", "PROPN") for word in words[start:end])
    if has_noun and not is_governed and any(map(is_finite, words[end:])):
        yield draft.edited((*words[:start], *words[end:], *moved(words[start:end])), "move", "verb", 0.8)


def _emphasis(draft: Draft, vocabulary: Vocabulary) -> Iterator[Draft]:
    """The pronoun that a last verb implies, spoken: "lo sé yo", "me gusta a mí"."""
    words = draft.words
    form = verb_form(words[-1])
    if form is None or not form.is_finite or form.tense in ("order", "voseo"):
        return
    if form.person < 2 and not any(word.form in ("yo", "tú", "vos") for word in words):
        yield draft.edited(words + fresh(("yo", "tú")[form.person]), "swap", "pronoun", 1.2)
    if (
        form.person >= 2
        and words[-2].form in _STRONG_PRONOUNS
        and not any(w.form in ("mí", "ti") for w in words)
    ):
        yield draft.edited(words + fresh(_STRONG_PRONOUNS[words[-2].form]), "swap", "pronoun", 1.0)
