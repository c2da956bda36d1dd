"""One English verb for another, in the same form, with its object in the place that the new verb gives it."""

from collections.abc import Iterator
from functools import partial

from lemminflect import getInflection

from engine.lang.en.rewriting.clauses import CLASSES, tag
from engine.rewrite.draft import NEW, Draft, Line, Word, Words, fresh, spelled
from engine.rewrite.grammar import Site

_LONGEST_PHRASE = 9  # words
_WRONG_FRAME, _OF_A_THING, _MISTAGGED = 1.3, 0.6, 0.7
_RECEIVERS = ("me", "you", "us", "him", "her")


def inflect(lemma: str, form: str) -> str:
    return lemma if form in ("VB", "VBP") else str(next(iter(getInflection(lemma, form)), lemma))


def verb_sites(draft: Draft) -> Iterator[Site]:
    words, last = draft.words, draft.words[-1]
    for place in range(max(len(words) - _LONGEST_PHRASE, 0), len(words)):
        if words[place].pos == "VERB" and words[place].place != NEW:
            yield from _sites(draft.line, words[:place], words[place], words[place + 1 :])
    if last.pos == "NOUN" and words[-2:][0].form == "to":  # the parser takes a rare last verb for a noun
        yield Site("intransitive", last.form, partial(_with_verb, words[:-1], "VB", False, ()), _MISTAGGED)


def _sites(line: Line, kept: Words, verb: Word, rest: Words) -> Iterator[Site]:
    children = line.children(verb.place)
    is_helped = not verb.moved and any(child.relation.startswith("aux") for child in children)
    has_gap = _has_earlier_object(line, verb)
    rebuild = partial(_with_verb, kept, "VBN" if tag(verb) == "VBD" and is_helped else tag(verb), has_gap)
    # The groups mostly speak of people: a phone dies, but does not pass away.
    is_thing = any(c.relation == "nsubj" and (c.form == "it" or c.pos == "NOUN") for c in children)
    key = f"{verb.lemma} {spelled(rest)}".strip()
    doubt = _WRONG_FRAME if has_gap and not rest else _OF_A_THING * is_thing
    yield Site("intransitive", key, partial(rebuild, ()), doubt)
    yield Site("transitive", key, partial(rebuild, ()), _WRONG_FRAME * (not has_gap))
    if owner := next((word.form for word in rest if tag(word) == "PRP$"), ""):
        general = key.replace(f" {owner} ", " one's ", 1)
        yield Site("intransitive", general, lambda text: rebuild((), text.replace("one's", owner)))
    if verb.lemma in CLASSES["giving"] and spelled(rest) in _RECEIVERS:
        return
    for word in rest:
        if word.relation in ("dobj", "pobj") and verb in line.ancestors(word.place)[:3]:
            start, end = line.span(word.place)
            thing = tuple(each for each in rest if start <= each.place < end)
            key = f"{verb.lemma} {spelled([each for each in rest if each not in thing])}".strip()
            yield Site("transitive", key, partial(rebuild, thing), 0.15 + 0.6 * max(len(thing) - 3, 0))


def _has_earlier_object(line: Line, verb: Word) -> bool:
    """As in "the thing I want" and "it was stolen"."""
    if any(child.relation in ("dobj", "auxpass", "nsubjpass") for child in line.children(verb.place)):
        return True
    return any(
        above.relation == "relcl"
        and not any(tag(c).startswith("W") and c.relation != "dobj" for c in line.children(above.place))
        for above in line.ancestors(verb.place)[:2]
    )


def _with_verb(kept: Words, form: str, has_gap: bool, thing: Words, text: str) -> Words | None:
    verb, _, rest = text.partition(" ")
    lacks_object = not thing and not has_gap and rest.endswith(("at", "of", "for", "to", "with"))
    is_clumsy_passive = form == "VBN" and not thing and rest.count(" ") > 1
    if lacks_object or is_clumsy_passive or (verb == "be" and form not in ("VB", "VBN", "VBZ")):
        return None
    before, _, after = rest.partition("_")
    return kept + fresh(f"{inflect(verb, form)} {before}") + thing + fresh(after)
