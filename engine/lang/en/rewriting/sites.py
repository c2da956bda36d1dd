"""Where an English synonym can go, and the inflection and article that it needs there."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from lemminflect import getInflection

from engine.lang.en.pronunciation import pronunciations
from engine.lang.en.rewriting.clauses import CLASSES, tag
from engine.lang.en.sounds import closeness, rhyme, rhyme_key
from engine.pack import Pack
from engine.results import Dialect, Rhyme
from engine.rewrite.draft import NEW, Draft, Word, Words, ending_in, fresh, spelled
from engine.rewrite.grammar import Site

_LONGEST_VERB_PHRASE = 9
_SINGULAR_ONLY = ("a", "an", "this", "that", "much", "little", "every", "each", "one", "another")
_OWNERS = {"my": "I", "your": "you", "our": "we"}
_RECEIVERS = ("me", "you", "us", "him", "her")
_LEAST_SHARE = 0.25  # of a word's uses, for a reading to be tried against the parser's


def sites(draft: Draft, pack: Pack) -> Iterator[Site]:
    words, last = draft.words, draft.words[-1]
    if last.place and last.text[0].isupper() and not draft.line.shouted and last.form not in CLASSES["kin"]:
        return
    readings = pack.vocabulary.analyses(last.form)
    uses = sum(reading.seen for reading in readings)
    doubts = {r.pos: 0.7 for r in readings if r.seen > _LEAST_SHARE * uses}
    doubts = {**(dict.fromkeys(doubts, 0.0) if last.pos not in doubts else doubts), last.pos: 0.0}
    is_stative = tag(last) in ("VBN", "VBG") and not any(word.relation == "agent" for word in words)
    for start in range(max(len(words) - 4, 0), len(words)):
        kept, text = words[:start], spelled(words[start:])
        if words[start].glued:
            continue
        if "NOUN" in doubts or last.pos == "PROPN" or start < len(words) - 1:
            yield from _nouns(kept, words[start:], doubts.get("NOUN", 0.0), pack)
        if "ADJ" in doubts or is_stative or last.pos in ("ADV", "ADP") or start < len(words) - 1:
            after_link = any(
                word.lemma in ("be", "get", "feel", "seem", "look", "stay") for word in kept[-3:]
            )
            doubt = doubts.get("ADJ", 0.0 if after_link else 1.2) * (start == len(words) - 1)
            yield Site("adjective", text, partial(_with_adjective, kept, ""), doubt)
    if tag(last) in ("JJR", "JJS"):
        yield Site("adjective", last.lemma, partial(_with_adjective, words[:-1], tag(last)), 0.1)
    for place in range(max(len(words) - _LONGEST_VERB_PHRASE, 0), len(words)):
        if words[place].pos == "VERB":
            yield from _verbs(draft, place)
    if (
        last.pos != "VERB"
        and words[-2:][0].form in ("to", "and")
        and any(r.pos == "VERB" and r.lemma == last.form for r in readings)
    ):
        for section in ("intransitive", "transitive"):  # the parser takes a rare last verb for a noun
            yield Site(section, last.form, partial(_with_verb, words[:-1], "VB", False, ()), 0.7)


def _nouns(kept: Words, phrase: Words, doubt: float, pack: Pack) -> Iterator[Site]:
    last, before = phrase[-1], kept[-1] if kept else Word("", "")
    doubt += 0.5 * (before.relation == "compound")
    lemma = last.lemma if last.pos == "NOUN" else pack.vocabulary.lemma(last.form)
    is_plural = lemma != last.form and (last.form.endswith("s") or "Number=Plur" in last.tag)
    is_bare = not is_plural and before.pos in ("ADP", "VERB")
    key = spelled((*phrase[:-1], last._replace(form=lemma if is_plural else last.form)))
    yield Site("noun", key, partial(_with_noun, kept, last, is_plural, pack), doubt + 0.9 * is_bare)
    owner = next((word for word in reversed(kept[-2:]) if word.form in _OWNERS), None)
    if owner and len(phrase) == 1 and (owner is before or (before.form != "own" and before.pos == "ADJ")):
        yield Site("owned", key, partial(_with_use, kept + phrase, owner), doubt)
    if is_plural:
        yield Site("noun", spelled(phrase), partial(ending_in, kept), doubt)
    article = next((w.form for w in reversed(kept[-3:]) if w.pos == "DET" and w.head == last.place), "")
    yield Site(
        "mass", spelled(phrase), partial(_with_mass, kept, last, article), doubt + (article in ("a", "an"))
    )


def _with_use(words: Words, owner: Word, verb: str) -> Words:
    """ "My car" becomes "the car I drive"."""
    place, subject = words.index(owner), _OWNERS[owner.form]
    use = subject + " " * (verb[0] != "'") + verb
    return (*words[:place], *fresh("the"), *words[place + 1 :], *fresh(use))


def _with_noun(kept: Words, old: Word, is_plural: bool, pack: Pack, text: str) -> Words | None:
    looks_plural = text.endswith("s") and pack.vocabulary.lemma(text) != text
    if looks_plural and not is_plural and any(word.form in _SINGULAR_ONLY for word in kept[-3:]):
        return None
    if is_plural and not looks_plural:
        head, of, rest = text.partition(" of ")
        *first, noun = head.split()
        text = " ".join((*first, inflect(noun, "NNS"))) + of + rest
    return kept + fresh(text.title() if old.place and old.text.istitle() else text)


def _with_mass(kept: Words, old: Word, article: str, text: str) -> Words | None:
    changes_number = _is_plural(text) != _is_plural(old.form)
    counted = article in (*_SINGULAR_ONLY, "these", "those") or any(
        word.form in ("much", "many", "few", "fewer", "less") or word.pos == "NUM" for word in kept[-2:]
    )
    if changes_number and (counted or old.relation in ("nsubj", "attr")):
        return None
    is_determined = bool(article) or any(tag(word) in ("PRP$", "POS", "JJ") for word in kept[-1:])
    if text.startswith("being ") and is_determined:
        return None
    return kept + fresh(text.removeprefix("the ") if is_determined else text)


def _is_plural(text: str) -> bool:
    return text.endswith("s") and not text.endswith(("ss", "ics", "news", "chaos", "maths", "gas"))


def _with_adjective(kept: Words, degree: str, text: str) -> Words | None:
    if degree:
        return kept + fresh(inflect(text, degree)) if len(text) <= 6 and text.isalpha() else None
    is_phrase = (
        text.split()[0] in ("a", "the", "no", "not", "in", "on", "at", "all", "so") or text.count(" ") > 1
    )
    is_qualified = kept and (kept[-1].form in CLASSES["degree"] or kept[-1].pos in ("DET", "ADV"))
    if text.startswith(("a ", "the ")) and not any(word.lemma == "be" for word in kept[-2:]):
        return None
    return None if is_phrase and is_qualified else kept + fresh(text)


def _verbs(draft: Draft, place: int) -> Iterator[Site]:
    words, line, verb = draft.words, draft.line, draft.words[place]
    if verb.place == NEW:
        return
    kept, rest = words[:place], words[place + 1 :]
    children = {child.relation for child in line.children(verb.place)}
    form = tag(verb)
    if form == "VBD" and not verb.moved and children & {"aux", "auxpass"}:
        form = "VBN"
    # The verb groups mostly speak of people: a phone dies, but does not pass away.
    of_a_thing = 0.6 * any(
        child.relation == "nsubj" and (child.form == "it" or child.pos == "NOUN")
        for child in line.children(verb.place)
    )
    key = f"{verb.lemma} {spelled(rest)}".strip()
    # The object may stand earlier: "the thing I want", "it was stolen".
    has_gap = bool(children & {"dobj", "auxpass", "nsubjpass"}) or any(
        above.relation == "relcl"
        and not any(tag(c).startswith("W") and c.relation != "dobj" for c in line.children(above.place))
        for above in line.ancestors(verb.place)[:2]
    )
    rebuild = partial(_with_verb, kept, form, has_gap)
    if len(rest) < 5:
        yield Site("transitive", key, partial(rebuild, ()), 0.0 if has_gap else 1.3)
        yield Site("intransitive", key, partial(rebuild, ()), 1.3 if has_gap and not rest else of_a_thing)
    for word in (
        () if verb.lemma in CLASSES["giving"] and len(rest) == 1 and rest[0].form in _RECEIVERS else rest
    ):
        if word.relation in ("dobj", "pobj") and word.place != NEW and verb in line.ancestors(word.place)[:3]:
            start, end = line.span(word.place)
            thing = tuple(each for each in rest if start <= each.place < end)
            others = [each for each in rest if each not in thing]
            key = f"{verb.lemma} {spelled(others)}".strip()
            yield Site("transitive", key, partial(rebuild, thing), 0.15 + 0.6 * max(len(thing) - 3, 0))


def _with_verb(kept: Words, form: str, has_gap: bool, thing: Words, text: str) -> Words | None:
    verb, _, rest = text.partition(" ")
    if not thing and not has_gap and rest.endswith(("at", "of", "for", "to", "with")):
        return None
    if (verb == "be" and form not in ("VB", "VBN", "VBZ")) or (
        form == "VBN" and not thing and rest.count(" ") > 1
    ):
        return None
    before, slot, after = rest.partition("_")
    new = fresh(f"{inflect(verb, form)} {before}")
    return kept + new + thing + fresh(after) if slot else kept + new + thing


def inflect(lemma: str, form: str) -> str:
    return lemma if form in ("VB", "VBP") else str(next(iter(getInflection(lemma, form)), lemma))


def mend(words: Words) -> Words:
    mended = list(words)
    for place, (word, following) in enumerate(pairwise(words)):
        if word.form in ("a", "an") and following.place != word.place + 1:
            phones = next(iter(pronunciations(following.form)), ("",))
            article = "an" if phones and phones[0][-1:].isdigit() else "a"
            if article != word.form:
                mended[place] = fresh(article)[0]
    return tuple(mended)


def faintness(first: str, second: str, dialect: Dialect) -> float:
    ends = [ending.rpartition(" ")[2] for ending in (first, second)]
    light = 0.9 * sum(end in CLASSES["unstressed"] for end in ends)
    if (kind := rhyme(first, second, dialect)).is_full:
        return light
    if kind is Rhyme.IDENTICAL:  # "leave" and "believe" are heard; "day" and "today" hardly
        return light + (2.0 if ends[0].endswith(ends[1]) or ends[1].endswith(ends[0]) else 0.9)
    # The ear forgives a last "s", and one nasal for another.
    one, other = (
        re.sub(r" (?:M|NG)\b", " N", re.sub(r" Z$|(?<=[PTK]) S$", "", rhyme_key(end))) for end in ends
    )
    if one == other:
        return light + 1.0
    return light + 0.7 + 9 * max(0.8 - closeness(first, second, dialect), 0)
