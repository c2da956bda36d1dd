"""What a Spanish line's last clause is doing."""

import re

from engine.lang.es.rewriting.clauses import CLASSES, is_finite, verb_form
from engine.lang.es.rewriting.conjugation import Form
from engine.rewrite.draft import Line, Word, spelled
from engine.rewrite.grammar import Situation

_ACTS = {
    "thanks": r"^(?:\w+,? )?(?:gracias|te agradezco)\b(?! a )",
    "sorry": r"^(?:\w+, )?(?:perd[oó]n|perdona|disculpa|lo siento|siento (?:mucho|haber))",
    "cheer": r"^(?:\w+, )?(?:feli[zc]|enhorabuena|(?:mucha|buena) suerte|bienvenid|te deseo)",
    "greet": r"^(?:buen[oa]s (?:noches|días|tardes)|hola|adiós|hasta (?:luego|pronto))",
    "wish": r"^(?:y |pero )?(?:ojal[aá]|espero que|que (?:te|tengas|seas|cumplas|descanses|disfrutes))",
}
_ORDER_WITH_PRONOUN = re.compile(
    r"\w*[áéí]\w*[ae]n?(?:me|te|nos|l[aeo]s?){1,2}$|(?:di|haz|pon|ven|ten|da)(?:me|te|l[aeo])+$"
)
_CLOCK = re.compile(
    r"\blas (?:\d{1,2}(?::\d\d)?|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce)$"
)
_PERSONS = {0: ("i", "mi"), 1: ("you", "tu"), 3: ("we", "nuestro")}
_TIMED = CLASSES["time_nouns"] | CLASSES["time_adverbs"] | {"nunca", "jamás"}


def situation(line: Line) -> Situation:
    words, last = line.words, line.words[-1]
    text = spelled(words)
    finite = next((word for word in reversed(words) if is_finite(word)), None)
    verb = next((word for word in reversed(words) if word.pos in ("VERB", "AUX")), None)
    form = verb_form(finite) if finite else None
    breaks = [
        w.place
        for w in words[: finite.place if finite else 0]
        if w.form == "," or w.pos in ("CCONJ", "SCONJ")
    ]
    clause = words[max(breaks, default=0) :]
    forms = {word.form for word in clause}

    tags = {_act(line, text, finite, form)}
    if form and verb:
        tags |= _tense(form, verb, forms)
    person, owner = _PERSONS.get(form.person if form else 2, ("", "su"))
    features = {
        person: True,
        "person": bool(person),
        "neg": bool(forms & CLASSES["negatives"]),
        "timed": any(word.lemma in _TIMED or word.form in _TIMED for word in clause),
        "pred": last.pos == "ADJ" and last.relation != "amod" and verb is not None,
        "graded": words[-2:][0].form in CLASSES["degree"] or "ísim" in last.form,
        "vend": last.pos == "VERB",
        "wh": any("PronType=Int" in word.tag for word in words[:3]),
        "number": any(word.pos == "NUM" for word in words[-3:]),
        "clock": bool(_CLOCK.search(text)),
        "toyou": person == "you" or bool({"te", "tu", "tus", "ti", "contigo"} & forms),
    }
    tags |= {name for name, holds in features.items() if holds}
    return Situation(frozenset(tags), frozenset({verb.lemma} if verb else ()), {"my": owner})


def _act(line: Line, text: str, finite: Word | None, form: Form | None) -> str:
    if line.is_question:
        return "ask"
    if act := next((name for name, pattern in _ACTS.items() if re.search(pattern, text)), None):
        return act
    opening = [
        word
        for word in line.words
        if word.form not in ("y", "pero", "no", "me", "te", "lo", "la", "por", "favor", "porfa", ",")
    ][:1]
    for word in opening:
        first = verb_form(word)
        if (
            (_ORDER_WITH_PRONOUN.match(word.form)
            and word.pos != "NOUN")
            or (first and first.tense in ("order", "subjunctive"))
        ):
            return "order"
    return "order" if (form and form.tense == "order") or "por favor" in text else "say" if finite else "bare"


def _tense(form: Form, verb: Word, forms: set[str]) -> set[str]:
    main = verb_form(verb) or form
    kind = "state" if verb.lemma in CLASSES["stative"] or form.lemma in CLASSES["stative"] else "event"
    if form.tense == "future" or (
        form.tense == "present"
        and ((form.lemma == "ir" and main.tense == "infinitive") or ("mañana" in forms and "la" not in forms))
    ):
        return {"will"}
    if form.tense in ("past", "imperfect"):
        return {"past", kind if form.tense == "past" else "state"}
    if form.tense not in ("present", "voseo"):
        return {"modal"}
    if form.lemma == "haber" and main.tense == "participle":
        return {"done"}
    return {"now", "ing" if main.tense == "gerund" else "state" if kind == "state" else "habit"}
