"""Puts the inverted orders of English verse back into those of prose."""

import re
from collections.abc import Iterator

from engine.lang.en.rewriting.clauses import CLASSES, is_finite, tag
from engine.rewrite.draft import Draft, Word, Words, moved

_LETTERS = {"DET": "d", "NUM": "d", "ADJ": "a", "NOUN": "n", "PROPN": "n", "ADP": "p", "ADV": "w"}
_SUBJECTS = ("i", "we", "he", "she", "they", "you")
# In those letters, with "s" for a subject pronoun, "b" for "be", "v" for other verbs and "o" for "of".
_THING = "d*a*n+(?:od*a*n+)?"
_OBJECT_FIRST = re.compile(f"({_THING})((?:s|da*n)[bv]*v)(w*|[pd].*)")
_ADJECTIVE_FIRST = re.compile(f"(w?a(?:ca)?)(?:(b)({_THING})|(s|{_THING})(b))")


def prose_orders(draft: Draft) -> Iterator[Draft]:
    """ "A rose he grew" becomes "he grew a rose", and "cold is the night" "the night is cold"."""
    skipped = draft.words[0].form in CLASSES["openers"]
    opening, words = draft.words[:skipped], draft.words[skipped:]
    shape = "".join(map(_letter, words))
    if found := _OBJECT_FIRST.fullmatch(shape):
        thing, clause, rest = (words[slice(*found.span(group))] for group in (1, 2, 3))
        is_one_clause = any(map(is_finite, clause)) and not any(map(is_finite, rest))
        # Without an article, the words may be a name called out.
        is_object = shape[0] == "d" and thing[-1].lemma not in CLASSES["time_nouns"]
        if is_one_clause and is_object and not any(word.relation == "dobj" for word in rest):
            cost = 0.9 if found[3].startswith("p") else 0.5
            yield draft.edited((*opening, *moved(rest), *clause, *moved(thing)), "move", "prose", cost)
    elif found := _ADJECTIVE_FIRST.fullmatch(shape):
        quality, verb, subject = (
            words[slice(*found.span(g))] for g in ((1, 2, 3) if found[2] else (1, 5, 4))
        )
        yield draft.edited((*opening, *subject, *verb, *moved(quality)), "move", "prose", 0.3)


def unfronted(clause: Words) -> Words:
    """ "On the hill stands a mill" leaves "a mill stands"."""
    verb, *subject = clause
    if verb.pos in ("VERB", "AUX") and re.fullmatch(_THING, "".join(map(_letter, subject))):
        return (*subject, verb)
    return clause


def _letter(word: Word) -> str:
    if word.pos in ("VERB", "AUX"):
        return "b" if word.lemma == "be" else "v"
    if word.form in _SUBJECTS:
        return "s"
    if tag(word) == "PRP$":
        return "d"
    return {"of": "o", "and": "c"}.get(word.form) or _LETTERS.get(word.pos, "-")
