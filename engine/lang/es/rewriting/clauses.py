"""The parts of a Spanish clause, and how freely each moves."""

import re

from engine.lang import language
from engine.lang.es.rewriting.conjugation import Form, analyse
from engine.pack import Pack
from engine.pack.vocabulary import Flag, Vocabulary
from engine.rewrite.draft import Line, Word, Words
from engine.rewrite.lists import word_classes

FACTS = language("es").table("rewriting")
CLASSES, PATTERNS = word_classes(language("es")), FACTS["patterns"]
CLITICS = frozenset({"me", "te", "se", "nos", "os", "lo", "la", "le", "los", "las", "les"})
COORDINATORS = frozenset({"y", "e", "o", "u"})
TO_FRONT = {
    "time": 0.3,
    "aside": 0.3,
    "clause": 0.5,
    "place": 0.55,
    "subject": 0.5,
    "manner": 0.7,
    "means": 0.75,
    "argument": 1.2,
    "object": 1.7,
    "predicate": 1.5,
}
TO_END = {
    "time": 0.25,
    "aside": 0.3,
    "clause": 0.35,
    "place": 0.25,
    "subject": 0.55,
    "manner": 0.5,
    "means": 0.35,
    "argument": 0.4,
    "object": 0.3,
}
SET_OFF = frozenset({"aside", "clause"})
ORDER_WITH_PRONOUN = re.compile(
    r"\w*[áéí]\w*[ae]n?(?:me|te|nos|l[aeo]s?){1,2}$|(?:di|haz|pon|ven|ten|da)(?:me|te|l[aeo])+$"
)
_TIGHT_SHARE = 0.1  # of a verb's uses, for a preposition to be its own: "confiar en"
_CLEARLY_COMMONER = 1.0  # Zipf
_VERBAL = ("VERB", "AUX")
_FUNCTION_WORDS = ("DET", "ADP", "PRON", "ADV", "SCONJ", "CCONJ", "NUM")


def respell(word: str, vocabulary: Vocabulary) -> str:
    """Restores a missing accent, unless the word as typed is common too."""
    typed = word.lower()
    best = next(iter(vocabulary.spellings(typed)), typed)
    gain = vocabulary.frequency(best) - vocabulary.frequency(typed)
    if not typed.isascii() or len(best) != len(word) or gain <= 0:
        return word
    if vocabulary.has(typed, Flag.OPEN) and (gain < _CLEARLY_COMMONER or analyse(typed, vocabulary)):
        return word
    return best.capitalize() if word[0].isupper() else best


def retag(words: Words, vocabulary: Vocabulary) -> Words:
    """Verbs get their lemma and tense from the conjugator: the parser misses many."""
    mended = []
    for word in words:
        before = words[word.place - 1] if word.place else word._replace(form="", pos="")
        word = _preterite(word, words, vocabulary)
        forms, readings = analyse(word.form, vocabulary), vocabulary.analyses(word.form)
        others = sum(reading.seen for reading in readings if reading.pos not in (*_VERBAL, "PROPN"))
        is_named = word.text[0].isupper() and (
            word.place > 0 or vocabulary.has(word.form, Flag.NAME) or (not readings and not forms)
        )
        after_clitic = before.form in ("me", "te", "se", "nos", "le", "les")
        is_verb = (
            word.pos in _VERBAL
            or after_clitic
            or (not others and not is_named and (before.pos != "DET" or before.form in CLITICS))
        )
        if forms and is_verb and (word.pos not in _FUNCTION_WORDS or after_clitic or not others):
            form = _likeliest(word, forms)
            pos = word.pos if word.pos in _VERBAL else "VERB"
            word = word._replace(
                lemma=form.lemma,
                pos=pos,
                tag=f"V {form.tense} {form.person} {form.enclitics}" + " Tense=Past" * (form.tense == "past"),
            )
            if (before.pos == "DET" and before.form not in CLITICS) or before.form == "el":
                word = word._replace(pos="NOUN", tag="", lemma=word.form) if form.is_finite else word
        elif not word.place and ORDER_WITH_PRONOUN.match(word.form) and not others:
            word = word._replace(pos="VERB")
        elif is_named and word.pos in ("NOUN", "ADJ", "VERB"):
            word = word._replace(pos="PROPN")
        elif word.pos == "PROPN" and not is_named and readings:
            word = word._replace(pos=next((r.pos for r in readings if r.pos != "PROPN"), "NOUN"))
        mended.append(word)
    return tuple(mended)


def _preterite(word: Word, words: Words, vocabulary: Vocabulary) -> Word:
    """Typed without its accent, "llegué" looks like a subjunctive that nothing calls for."""
    accented = word.form[:-1] + "é"
    is_called_for = any(each.form in CLASSES["subjunctive"] for each in words[: word.place])
    forms = analyse(word.form, vocabulary) if word.form.endswith("e") and not is_called_for else ()
    is_verb = word.pos in _VERBAL or all(r.pos in _VERBAL for r in vocabulary.analyses(word.form))
    if forms and is_verb and accented in vocabulary and all(form.tense == "subjunctive" for form in forms):
        return word._replace(form=accented)
    return word


def _likeliest(word: Word, forms: tuple[Form, ...]) -> Form:
    def agreement(form: Form) -> int:
        return (
            2 * (form.lemma == word.lemma)
            + (form.tense == "past" and ("Tense=Past" in word.tag or form.lemma not in CLASSES["stative"]))
            + (form.tense == "subjunctive" and "Mood=Sub" in word.tag)
            + (form.tense == "order" and "Mood=Imp" in word.tag)
            + (form.person == 2 and "Person=1" not in word.tag and form.tense != "order")
        )

    return max(forms, key=agreement)


def verb_form(word: Word) -> Form | None:
    if not word.tag.startswith("V "):
        return None
    _, tense, person, enclitics, *_ = word.tag.split(" ")
    return Form(word.lemma, tense, int(person), enclitics)


def is_finite(word: Word) -> bool:
    form = verb_form(word)
    return form.is_finite if form else word.pos in _VERBAL and "VerbForm=Fin" in word.tag


def role(line: Line, word: Word, pack: Pack) -> str:
    start, end = line.span(word.place)
    words, head, relation = line.words[start:end], line.words[word.head], word.relation
    is_before = word.place < head.place
    if (
        relation in ("aux", "cop")
        or relation.startswith("expl")
        or (word.form in (*CLITICS, "no") and len(words) == 1)
    ):
        return "verb"
    if is_before and (
        relation in ("cc", "mark")
        or any("PronType=Rel" in w.tag or "PronType=Int" in w.tag for w in words[:2])
    ):
        return (
            "verb"
            if word.place and line.words[word.place - 1].pos in _VERBAL and not is_finite(head)
            else "link"
        )
    if relation == "xcomp" and word.pos in _VERBAL:
        return "chain"
    if relation == "advcl" and words[0].form in CLASSES["subordinators"]:
        return "fixed" if any(w.form in CLASSES["negatives"] - {"no"} for w in words) else "clause"
    if relation in ("conj", "ccomp", "csubj", "advcl", "acl", "parataxis") or word.pos in _VERBAL:
        return "link" if is_before else "fixed"
    if any(each.form in CLASSES["negatives"] for each in words) or words[-1].pos in ("ADP", "DET", "SCONJ"):
        return "other"
    if head.pos not in _VERBAL and (
        (not is_before and relation not in ("nsubj", "obl")) or relation in ("det", "amod", "case", "nummod")
    ):
        return "verb"
    if word.form in CLASSES["time_adverbs"] or (
        word.lemma in CLASSES["time_nouns"] and relation in ("obl", "advmod") and words[0].form != "de"
    ):
        return "other" if word.form in ("tarde", "temprano", "antes") and not is_before else "time"
    if word.form in CLASSES["place_adverbs"] and len(words) == 1:
        return "place"
    if words[0].pos == "ADP" or words[0].form in ("al", "del"):
        return _prepositional(words, head, pack)
    if relation == "advmod":
        return (
            "place"
            if word.form in CLASSES["place_adverbs"]
            else "manner"
            if word.form.endswith("mente") and word.form != "solamente"
            else "other"
        )
    if head.lemma == "ser" and not is_before:
        return "other"
    if relation == "obj" and not is_before and word.pos == "ADJ":
        return "predicate"
    form = verb_form(head)
    if relation == "nsubj" and word.pos != "PRON" and form and form.is_finite and form.person not in (2, 5):
        return "other"  # a first or second person has no such subject
    return {"nsubj": "subject", "obj": "object", "vocative": "aside"}.get(relation, "other")


def _prepositional(words: Words, head: Word, pack: Pack) -> str:
    link = {"al": "a", "del": "de"}.get(words[0].form, words[0].form)
    if head.pos not in _VERBAL and link == "de":
        return "other"
    if words[0].place < head.place:
        return "place"
    frame = pack.arcs.frame(head.lemma)
    is_bare = len(words) == 2 and words[1].pos != "PROPN"
    if link in ("de", "a") or (
        link != "en" and frame.get(f"prep:{link}", 0) > _TIGHT_SHARE * sum(frame.values())
    ):
        return "argument"
    return "means" if is_bare or link not in CLASSES["place_prepositions"] else "place"
