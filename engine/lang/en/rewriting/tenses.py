"""The mood, tense and person of an English line's last clause."""

from engine.lang.en.rewriting.clauses import CLASSES, is_finite, tag
from engine.rewrite.draft import Line, Word
from engine.rewrite.grammar import Clause

_PRONOUNS = {
    "i": ("I", "my", "myself"),
    "we": ("we", "our", "ourselves"),
    "you": ("you", "your", "yourself"),
    "he": ("he", "his", "himself"),
    "she": ("she", "her", "herself"),
    "they": ("they", "their", "themselves"),
    "it": ("it", "its", "itself"),
}
# Said without their "I": "love you", "got no time".
_SUBJECT_DROPPED = ("guess", "got", "love", "miss", "need")


def last_clause(line: Line) -> Clause:
    words, last = line.words, line.words[-1]
    verbs = [word for word in line.ancestors(last.place) if word.pos in ("VERB", "AUX")]
    groups = [[verb, *_dependents(line, verb, "aux")] for verb in verbs]
    group = next((group for group in groups if any(map(is_finite, group))), [])
    if group:
        start = line.span(group[0].place)[0]
        words = words[max((w.place for w in words[start : group[0].place] if w.form == ","), default=start) :]
    act = "order" if _is_order(line) else "say" if group else "bare"
    subject = next((word for verb in verbs for word in _dependents(line, verb, "nsubj")), None)
    person = ("you" if act == "order" else "i") if subject is None else _person(subject)
    before = line.words[-2:][0]
    is_predicate = (
        last.relation in ("acomp", "oprd")
        or (last.pos == "ADJ" and last.relation in ("conj", "attr"))
        or (tag(last) == "VBN" and before.lemma in ("be", "get"))
    )
    holds = {
        person: True,
        "person": subject is None or (subject.pos != "NOUN" and person != "it"),
        "pred": is_predicate,
        "wh": any(tag(word).startswith("W") for word in line.words[:2]),
    }
    tags = {name for name, is_true in holds.items() if is_true}
    if group:
        tags |= _tense(group, verbs[0], {word.form for word in words})
    fillings = dict(zip(("I", "my", "myself"), _PRONOUNS[person], strict=True))
    return Clause(words, act, tags, verbs[0] if verbs else None, fillings)


def _dependents(line: Line, verb: Word, relation: str) -> list[Word]:
    return [word for word in line.children(verb.place) if word.relation.startswith(relation)]


def _person(subject: Word) -> str:
    if subject.form in _PRONOUNS:
        return subject.form
    return "they" if tag(subject) == "NNS" or subject.pos == "PROPN" or "body" in subject.form else "it"


def _is_order(line: Line) -> bool:
    root = line.ancestors(len(line.words) - 1)[-1]
    return (
        tag(root) in ("VB", "VBP")
        and root.form not in (*_SUBJECT_DROPPED, "am", "are")
        and not (_dependents(line, root, "nsubj") or _dependents(line, root, "expl"))
        and all(word.form == "do" for word in _dependents(line, root, "aux"))
    )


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
