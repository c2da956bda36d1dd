"""What an English line's last clause is doing."""

import re

from engine.lang.en.rewriting.clauses import CLASSES, is_finite, tag
from engine.rewrite.draft import Line, Word, spelled
from engine.rewrite.grammar import Situation

_ACTS = {
    "thanks": r"^(?:\w+,? )?(?:thanks?|thx|ty)\b",
    "sorry": r"^(?:\w+,? )?(?:i'?m |i am )?(?:so |really )?(?:sorry|apologies)\b",
    "cheer": r"^(?:\w+, )?(?:happy (?!to)|merry|congrat|good luck|best of luck|best wishes|welcome|well done|cheers|here's to)",
    "greet": r"^(?:good ?(?:night|morning|bye)|hello|hi\b|bye|farewell)",
    "wish": r"^(?:and |but |so )?(?:(?:i |we )?(?:just |really )?(?:hope|wish)|hopefully|may )",
}
_PERSONS = {
    "i": ("I", "my", "myself"),
    "we": ("we", "our", "ourselves"),
    "you": ("you", "your", "yourself"),
    "he": ("he", "his", "himself"),
    "she": ("she", "her", "herself"),
    "they": ("they", "their", "themselves"),
}
_CLOCK = re.compile(
    r"\b(?:at|by|until|till) (?:\d{1,2}(?::\d\d)?|two|three|four|five|six|seven|eight|nine|ten|noon)$"
)
_QUESTION = re.compile(
    r"^(?:(?:who|what|why|how|where|when) (?:is|are|do|does|did|will|can|would)|(?:can|could|will|would|do|did|are) (?:you|we|i|u)) "
)


def situation(line: Line) -> Situation:
    words, last = line.words, line.words[-1]
    text = spelled(words)
    chain = [word for word in line.ancestors(last.place) if word.pos in ("VERB", "AUX")]
    groups = [
        [verb, *(w for w in line.children(verb.place) if w.relation.startswith("aux"))] for verb in chain
    ]
    group = next((group for group in groups if any(map(is_finite, group))), [])
    subject = next(
        (w for verb in chain for w in line.children(verb.place) if w.relation.startswith("nsubj")), None
    )
    clause = words[line.span(group[0].place)[0] :] if group else words
    clause = clause[
        max(
            (n for n, w in enumerate(clause) if w.form == "," and group and w.place < group[0].place),
            default=0,
        ) :
    ]
    forms = {word.form for word in clause}

    tags = {_act(line, text, group, subject)}
    if group:
        tags |= _tense(group, chain[0], forms)
    person = (
        subject.form
        if subject and subject.form in _PERSONS
        else "you"
        if "order" in tags
        else ""
        if subject
        else "i"
    )
    features = {
        person: True,
        "person": bool(person) or (subject is not None and subject.pos == "PROPN"),
        "neg": bool(forms & CLASSES["negatives"]),
        "timed": any(w.lemma in CLASSES["time_nouns"] or w.form in CLASSES["time_adverbs"] for w in clause),
        "pred": last.relation in ("acomp", "oprd")
        or (last.pos == "ADJ" and last.relation in ("conj", "attr"))
        or (tag(last) == "VBN" and words[-2:][0].lemma in ("be", "get")),
        "graded": words[-2:][0].form in CLASSES["degree"],
        "vend": any(word.pos == "VERB" for word in words[-2:]) and last.pos != "NOUN",
        "wh": any(tag(word).startswith("W") for word in words[:2]),
        "number": any(word.pos == "NUM" for word in words[-3:]),
        "clock": bool(_CLOCK.search(text)),
        "toyou": bool({"you", "your"} & forms),
    }
    tags |= {name for name, holds in features.items() if holds}
    plural = subject is None or tag(subject) == "NNS"
    pronouns = _PERSONS.get(person) or (
        _PERSONS["they"] if plural or features["person"] else ("it", "its", "itself")
    )
    verbs = {verb.lemma for verb in chain[:1]} | {verb.lemma for verb in chain[1:2] if verb.lemma == "keep"}
    return Situation(
        frozenset(tags), frozenset(verbs), dict(zip(("I", "my", "myself"), pronouns, strict=True))
    )


def _act(line: Line, text: str, group: list[Word], subject: Word | None) -> str:
    if line.is_question or _QUESTION.search(text):
        return "ask"
    if act := next((name for name, pattern in _ACTS.items() if re.search(pattern, text)), None):
        return act
    root = line.ancestors(len(line.words) - 1)[-1]
    around = line.children(root.place)
    has_subject = any(word.relation.startswith(("nsubj", "expl")) for word in around)
    helpers = {word.form for word in around if word.relation == "aux"}
    if (
        tag(root) in ("VB", "VBP")
        and not has_subject
        and helpers <= {"do"}
        and root.lemma not in ("guess", "get", "love", "miss", "need")
    ):
        return "order"
    return "say" if group else "bare"


def _tense(group: list[Word], verb: Word, forms: set[str]) -> set[str]:
    main, helpers = group[0], {word.form for word in group[1:]}
    kind = "state" if verb.lemma in CLASSES["stative"] or tag(main) == "VBN" else "event"
    if (
        helpers & {"will", "'ll", "ll", "wo", "shall"}
        or "gon" in forms
        or (main.form == "going" and verb != main)
    ):
        return {"will"}
    if helpers & {"would", "'d", "should", "might", "must", "may"}:
        return {"modal"}
    if tag(main) in ("VBN", "VBD") and helpers & {"have", "has", "'ve", "ve"}:
        return {"done"}
    if any(tag(word) == "VBD" or word.form == "could" for word in group):
        return {"past", "event" if "got" in helpers else "state" if tag(main) == "VBG" else kind}
    if tag(main) == "VBG":
        return {"now", "ing"}
    return {"now", "state" if kind == "state" or verb != main or helpers & {"can", "ca"} else "habit"}
