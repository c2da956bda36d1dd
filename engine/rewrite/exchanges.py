"""Moves that need little of the parse, and so survive its mistakes."""

import re
from collections.abc import Iterator
from itertools import takewhile

from engine.rewrite.draft import COMMA, Draft, Word, Words, moved
from engine.rewrite.grammar import Grammar

ENCLOSING = frozenset('"“”()«»')
_VERBS = ("VERB", "AUX")
_KINDS = {
    **dict.fromkeys(("DET", "PRON", "NUM"), ("DET", "PRON", "NUM", "PROPN")),
    **dict.fromkeys(("NOUN", "PROPN"), ("NOUN", "PROPN")),
    **dict.fromkeys(_VERBS, _VERBS),
}
_LETTERS = {"ADP": "p", "DET": "d", "NUM": "m", "ADJ": "a", "NOUN": "n", "PROPN": "n", "PRON": "r"}
_NOUN_PHRASE = "(?:[di]*m*a*[nt]+a?|r)"
# In those letters, with "i" for "a", "o" for "of", "t" for a noun of time and "w" for an adverb of time.
_CIRCUMSTANCE = f"(?:p+o?{_NOUN_PHRASE}(?:o{_NOUN_PHRASE})*|pd?m(?![man])|da?t|w)"
_SHORT_ASIDE = 4  # words


def exchanges(draft: Draft, rules: Grammar) -> Iterator[Draft]:
    *said, last = draft.words
    if said and last.form in rules.CLASSES["laughter"]:
        yield draft.edited((*moved([last._replace(glued=False)]), *said), "move", "laughter", 0.1)
    elif ENCLOSING.isdisjoint(word.text for word in draft.words):
        yield from _conjuncts(draft, rules)
        yield from _segments(draft, rules)
        yield from _circumstances(draft, rules)


def _conjuncts(draft: Draft, rules: Grammar) -> Iterator[Draft]:
    """The two sides of a last "and" change places."""
    line, words = draft.line, draft.words
    joint = max((word.place for word in words[1:-1] if word.form in rules.COORDINATORS), default=0)
    last = next((word for word in reversed(line.ancestors(len(words) - 1)) if word.place > joint), None)
    if not joint or last is None or last.relation != "conj" or last.head >= joint:
        return
    first, right = words[last.head], words[joint + 1 :]
    end = joint - (words[joint - 1].form == ",")
    is_clause = any(map(rules.is_finite, right))
    # The left side starts where a word of the right side's opening kind does.
    kinds = _KINDS.get(right[0].pos, (right[0].pos,))
    openings = [w.place for w in words[line.span(first.place)[0] : first.place + 1] if w.pos in kinds]
    if not openings or ((first.pos in _VERBS) != (last.pos in _VERBS) and not is_clause):
        return
    start = openings[0] if is_clause or right[0].pos in ("DET", "ADP", "PRON") else openings[-1]
    left = words[start:end]
    if not left or is_clause != any(map(rules.is_finite, left)) or any(word.form == "," for word in right):
        return
    if start and words[start - 1].pos == "PRON" and words[start - 1].relation != "nsubj":
        return  # the pronoun belongs to the first verb alone
    cost = 0.3 + 0.4 * (abs(len(left) - len(right)) > 2)
    if start and words[start - 1].pos in ("DET", "ADJ", "NUM", "NOUN", "ADV"):  # it may qualify only one
        cost += 0.7
    if last.pos in _VERBS or is_clause:  # events are told in order
        cost += (
            1.5
            if left[0].lemma in rules.CLASSES["going"] or any("Tense=Past" in w.tag for w in right)
            else 0.7
        )
    order = (*words[:start], *moved(right), *words[end : joint + 1], *moved(left))
    yield draft.edited(order, "move", "and", cost)


def _segments(draft: Draft, rules: Grammar) -> Iterator[Draft]:
    """What commas set off changes ends: a name, an interjection, or one of two whole clauses."""
    words = draft.words
    commas = [word.place for word in words if word.form == ","]
    for cut in dict.fromkeys(commas[:1] + commas[-1:]):
        left, right = words[:cut], words[cut + 1 :]
        if not left or not right or any(word.form in ";:" for word in words) or _leans_back(right, cut):
            continue
        opening = left[:1] if left[0].pos == "CCONJ" and len(left) > 1 else ()
        left = left[len(opening) :]
        short = min(left, right, key=len)
        if len(short) <= _SHORT_ASIDE and not any(map(rules.is_finite, short)):
            cost = 0.35 if len(short) <= 2 else 0.7
        else:
            cost = 0.9 if all(any(map(rules.is_finite, part)) for part in (left, right)) else 1.2
        if right[0].pos == "PRON" and "Person=3" in right[0].tag:  # it would come before its noun
            cost += 0.6
        front, back = (moved(right), left) if short is right else (right, moved(left))
        yield draft.edited((*opening, *front, COMMA, *back), "move", "comma", cost + 0.5 * (len(commas) > 1))


def _leans_back(part: Words, cut: int) -> bool:
    """Whether it needs what precedes it: the rest of a list, a relative clause, a "but"."""
    first = part[0]
    return (
        first.pos in ("CCONJ", "SCONJ")
        or "PronType=Rel" in first.tag
        or first.tag.startswith("W")
        or any(word.relation == "conj" and word.head < cut and word.pos not in _VERBS for word in part)
    )


def _circumstances(draft: Draft, rules: Grammar) -> Iterator[Draft]:
    """A phrase of place or time that opens the line goes last, and one that ends it goes first."""
    words = draft.words
    opening = tuple(takewhile(lambda word: word.form in rules.CLASSES["openers"], words[:-1]))
    words = words[len(opening) :]
    if opening and opening[-1].form in rules.CLASSES["genitive"] and words[0].pos in ("ADJ", "ADV"):
        return  # "as fast as" is one phrase
    shape = "".join(_letter(word, rules) for word in words)
    is_denied = not rules.CLASSES["negatives"].isdisjoint(word.form for word in words)
    doubt = 0.5 * (sum(map(rules.is_finite, words)) > 1) + 0.4 * is_denied + draft.line.is_question
    if (
        (found := re.match(f"{_CIRCUMSTANCE}|o{_NOUN_PHRASE}", shape))
        and len(rest := words[found.end() :]) > 1
        and shape[found.end()] not in "on"
    ):
        order = (*opening, *rules.unfronted(rest), *moved(words[: found.end()]))
        yield draft.edited(order, "move", "circumstance", 0.7 + doubt)
    for cut in range(2, len(words)):
        rest, phrase = words[:cut], words[cut:]
        is_free = rules.CLASSES["negatives"].isdisjoint(word.form for word in phrase) and shape[-1] != "r"
        if (
            is_free
            and shape[cut - 1] not in ("odp" if shape[-1] == "w" else "od")
            and re.fullmatch(_CIRCUMSTANCE, shape[cut:])
        ):
            cost = (1.0 if shape[-1] in "tw" else 1.5) + 0.6 * (shape[cut - 1] == "p")
            yield draft.edited((*opening, *moved(phrase), *rest), "move", "circumstance", cost + doubt)


def _letter(word: Word, rules: Grammar) -> str:
    if word.form in rules.CLASSES["conjunctive"] and word.place < 3:  # "every time we meet"
        return "-"
    if word.form in rules.CLASSES["free_time_adverbs"]:
        return "w"
    if word.lemma in rules.CLASSES["time_nouns"]:
        return "t"
    if word.form in rules.CLASSES["genitive"]:
        return "o"
    if word.form in rules.CLASSES["prepositional"]:
        return "p"
    if word.form in rules.CLASSES["indefinite"]:
        return "i"
    return "d" if "Poss=Yes" in word.tag else _LETTERS.get(word.pos, "-")
