"""The tags that the additions' conditions test."""

import re
from collections.abc import Mapping, Set

from engine.rewrite.draft import Line, spelled
from engine.rewrite.grammar import Clause, Grammar

_SHORT_ADDRESS = 3  # words


def tags_of(line: Line, clause: Clause, rules: Grammar) -> set[str]:
    classes, last, before = rules.CLASSES, line.words[-1], line.words[-2:][0]
    forms = {word.form for word in clause.words}
    names = forms | {word.lemma for word in clause.words}
    phrase = line.words[line.span(last.place)[0] :]
    comma = max((word.place for word in line.words if word.form == ","), default=0)
    set_off = line.words[comma + 1 :] if comma else ()
    holds = {
        _act(line, clause, rules): True,
        "neg": not forms.isdisjoint(classes["negatives"]),
        "timed": not names.isdisjoint(classes["time_nouns"] | classes["time_adverbs"] | classes["ever"]),
        "graded": before.form in classes["degree"],
        "toyou": "you" in clause.tags or not forms.isdisjoint(classes["second_person"]),
        "noun": last.pos == "NOUN",
        "plural": "Number=Plur" in last.tag,
        "indefinite": phrase[0].form in classes["indefinite"],
        "number": any(word.pos == "NUM" for word in line.words[-3:]),
        "clock": bool(re.search(rules.PATTERNS["clock"], spelled(line.words))),
        "vend": last.pos == "VERB" or (before.pos == "VERB" and last.pos == "PRON"),
        "set_off": 0 < len(set_off) <= _SHORT_ADDRESS and not any(map(rules.is_finite, set_off)),
    }
    return {*clause.tags, *(tag for tag, is_true in holds.items() if is_true)}


def moods(own: Set[str], other: Set[str], tags: Set[str], classes: Mapping[str, frozenset[str]]) -> set[str]:
    """A line's own mood; the second line may take the first's. Grief anywhere rules out a joke."""
    found = {mood for mood in ("good", "bad") if own & classes[mood]}
    if len(found) > 1 or (found and ("neg" in tags or own & classes["reverses"])):
        found = set()
    elif not found and "second" in tags and other & classes["bad"] and not other & classes["good"]:
        found = {"bad"}
    return found | ({"grave"} if (own | other) & classes["grave"] else set())


def _act(line: Line, clause: Clause, rules: Grammar) -> str:
    if line.is_question:
        return "ask"
    text = spelled(line.words)
    acts = ("ask", "thanks", "sorry", "cheer", "greet", "wish")
    return next((act for act in acts if re.search(rules.PATTERNS[act], text)), clause.act)
