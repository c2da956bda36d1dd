"""Where an English synonym can go, and the inflection and article that it needs there."""

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from engine.lang.en.pronunciation import pronunciations
from engine.lang.en.rewriting.clauses import CLASSES, tag
from engine.lang.en.rewriting.verbs import inflect, verb_sites
from engine.lang.en.sounds import rhyme, rhyme_key
from engine.pack import Pack
from engine.results import Dialect, Rhyme
from engine.rewrite.draft import Draft, Word, Words, ending_in, fresh, spelled
from engine.rewrite.grammar import Site, readings

_LONGEST = 4  # words
_SINGULAR_ONLY = ("a", "an", "this", "that", "much", "little", "every", "each", "one", "another")
_OWNERS = {"my": "I", "your": "you", "our": "we"}


def sites(draft: Draft, pack: Pack) -> Iterator[Site]:
    words, last = draft.words, draft.words[-1]
    if last.place and last.text[0].isupper() and not draft.line.shouted and last.form not in CLASSES["kin"]:
        return
    doubts = readings(last, pack.vocabulary)
    if words[-2:][0].form in ("the", "a", "an", *_OWNERS) and tag(last) not in ("JJR", "JJS"):
        doubts = {"NOUN": 0.0}
    elif [word.pos for word in words[-3:-1]] == ["ADJ", "CCONJ"]:  # "silent and motionless"
        doubts["ADJ"] = 0.0
    elif tag(last) in ("VBN", "VBG") or last.pos in ("ADV", "ADP"):
        doubts.setdefault("ADJ", 0.0 if any(word.lemma in CLASSES["linking"] for word in words[-4:]) else 1.2)
    for start in range(max(len(words) - _LONGEST, 0), len(words)):
        kept, phrase = words[:start], words[start:]
        if not phrase[0].glued and (len(phrase) > 1 or doubts.keys() & {"NOUN", "PROPN"}):
            yield from _nouns(kept, phrase, doubts.get("NOUN", 0.0), pack)
        if not phrase[0].glued and (len(phrase) > 1 or "ADJ" in doubts):
            doubt = doubts["ADJ"] if len(phrase) == 1 else 0.0
            yield Site("adjective", spelled(phrase), partial(_with_adjective, kept, ""), doubt)
    yield from _denials(words)
    if tag(last) in ("JJR", "JJS"):
        yield Site("adjective", last.lemma, partial(_with_adjective, words[:-1], tag(last)), 0.1)
    yield from verb_sites(draft)


def _denials(words: Words) -> Iterator[Site]:
    """ "Wasn't near" becomes "was far", and "didn't pass" "failed"."""
    for place in range(max(len(words) - _LONGEST, 1), len(words) - 1):
        helper, rest = words[place - 1], words[place + 1 :]
        if words[place].form not in ("not", "n't"):
            continue
        if helper.lemma == "be":
            key = spelled([word for word in rest if word.form not in ("very", "really", "so")])
            yield Site("opposite", key, partial(ending_in, words[:place]))
        elif helper.lemma == "do":
            yield Site(
                "opposite", f"to {spelled(rest)}", partial(_with_opposite, words[: place - 1], tag(helper))
            )


def _with_opposite(kept: Words, form: str, text: str) -> Words:
    verb, _, rest = text.partition(" ")
    return kept + fresh(f"{inflect(verb, form)} {rest}")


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
        head, *rest = re.split(r"(?= (?:of|to|in|on|at|for|with|from|next) )", text, maxsplit=1)
        *first, noun = head.split()
        text = " ".join((*first, inflect(noun, "NNS"))) + "".join(rest)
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
    if text.startswith(("not ", "no ")) and any(word.form in CLASSES["negatives"] for word in kept):
        return None
    if text.startswith(("a ", "the ", "not ", "no ")) and not any(word.lemma == "be" for word in kept[-2:]):
        return None
    return None if is_phrase and is_qualified else kept + fresh(text)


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
        stems = sorted((end.removesuffix("s") for end in ends), key=len)
        return light + (2.2 if stems[1].endswith(stems[0]) else 0.9)  # "days" and "today"
    return math.inf  # readers hear no rhyme in "sleep" and "bleak", or in "ripe" and "pride"
