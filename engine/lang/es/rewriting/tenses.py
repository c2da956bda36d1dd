"""The mood, tense and person of a Spanish line's last clause."""

from engine.lang.es.rewriting.clauses import CLASSES, CLITICS, ORDER_WITH_PRONOUN, is_finite, verb_form
from engine.lang.es.rewriting.conjugation import Form
from engine.rewrite.draft import Line, Word, spelled
from engine.rewrite.grammar import Clause

_PERSONS = {0: ("i", "mi"), 1: ("you", "tu"), 3: ("we", "nuestro")}


def last_clause(line: Line) -> Clause:
    words, last = line.words, line.words[-1]
    finite = next((word for word in reversed(words) if is_finite(word)), None)
    verb = next((word for word in reversed(words) if word.pos in ("VERB", "AUX")), None)
    form = verb_form(finite) if finite else None
    opening = words[: finite.place if finite else 0]
    words = words[max((w.place for w in opening if w.form == "," or "CONJ" in w.pos), default=0) :]
    person, owner = _PERSONS.get(form.person if form else 2, ("", "su"))
    holds = {
        person: True,
        "person": bool(person),
        "pred": last.pos == "ADJ" and last.relation != "amod" and verb is not None,
        "wh": any("PronType=Int" in word.tag for word in line.words[:3]),
    }
    tags = {name for name, is_true in holds.items() if is_true}
    if form and verb:
        tags |= _tense(form, verb, {word.form for word in words})
    act = "order" if _is_order(line) or (form and form.tense == "order") else "say" if finite else "bare"
    return Clause(words, act, tags, verb, {"my": owner})


def _is_order(line: Line) -> bool:
    first = next(
        (word for word in line.words if word.form not in ("y", "pero", "no", *CLITICS)), line.words[0]
    )
    if first.form in CLASSES["orders"] and first.place == 0:
        return True
    if form := verb_form(first):
        is_forbidding = line.words[0].form == "no" and form.person == 1
        if form.tense == "order" or (form.tense == "subjunctive" and (is_forbidding or form.person > 2)):
            return True
    return bool(ORDER_WITH_PRONOUN.match(first.form)) or "por favor" in spelled(line.words)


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
