"""One Spanish noun for another, with its determiners and adjectives made to agree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from engine.lang.es.rewriting.clauses import CLASSES
from engine.lang.es.rewriting.conjugation import Form, conjugate
from engine.lang.es.rewriting.nominals import Shape, agreeing, bases, gender, inflect, shown_shape
from engine.pack.vocabulary import Vocabulary
from engine.rewrite.draft import Draft, Line, Word, Words, fresh, spelled
from engine.rewrite.grammar import Site

_OWNERS = {"mi": 0, "mis": 0, "tu": 1, "tus": 1}
_CONTRACTED = {"al": "a", "del": "de"}
_PRONOUNS = ("lo", "la", "los", "las")
_BARE, _WITH_ADJECTIVE = 0.5, 0.15


@dataclass(frozen=True)
class _Phrase:
    kept: Words
    modifiers: Words
    noun: Word
    adjectives: Words  # after the noun
    shape: Shape
    is_tied: bool  # a word outside the phrase agrees with it
    vocabulary: Vocabulary

    def with_person(self, text: str) -> Words | None:
        return self._with(inflect(text, self.shape), self.shape)

    def with_counted(self, text: str) -> Words | None:
        head = re.sub(r"^(?:mal|media|recién) ", "", text).split()[0]
        if self.shape.plural and not text.startswith(head):
            return None
        new = inflect(text, Shape(False, self.shape.plural), whole=True)
        return self._with(new, Shape(gender(head, self.vocabulary), self.shape.plural))

    def with_mass(self, text: str) -> Words | None:
        head = text.split()[0]
        shape = Shape(gender(head, self.vocabulary), bool(re.search(r"[aeo]s$", head)))
        is_number_fixed = self.noun.relation == "nsubj" or any(word.pos == "NUM" for word in self.modifiers)
        return None if is_number_fixed and shape.plural != self.shape.plural else self._with(text, shape)

    def with_use(self, verb: str) -> Words:
        """ "Mi coche" becomes "el coche que conduzco"."""
        lemma, _, tense = verb.partition(":")
        use = conjugate(Form(lemma, tense or "present", _OWNERS[self.modifiers[0].form]), self.vocabulary)
        article = agreeing("el", self.shape, self.noun.form, self.vocabulary)
        return (*self.kept, *fresh(article), self.noun, *fresh(f"que {use}"))

    def _with(self, text: str, shape: Shape) -> Words | None:
        if self.is_tied and shape != self.shape:
            return None
        words = list(self.kept)
        for word, following in zip(
            self.modifiers, [*(w.form for w in self.modifiers[1:]), text], strict=False
        ):
            new = self._agreeing(word, shape, following)
            words += (word,) if new == word.form else fresh(new)
        return (
            *words,
            *fresh(" ".join([text, *(self._agreeing(word, shape, "") for word in self.adjectives)])),
        )

    def _agreeing(self, word: Word, shape: Shape, following: str) -> str:
        if word.form in _CONTRACTED:
            article = agreeing("el", shape, following, self.vocabulary)
            return word.form if article == "el" else f"{_CONTRACTED[word.form]} {article}"
        is_figure = word.pos == "NUM" and word.form not in ("un", "una")
        return word.form if is_figure else agreeing(word.form, shape, following, self.vocabulary)


def noun_sites(draft: Draft, start: int, doubt: float, vocabulary: Vocabulary) -> Iterator[Site]:
    words, noun, rest = draft.words, draft.words[start], draft.words[start + 1 :]
    first = start
    while first and _modifies(words[first - 1], noun):
        first -= 1
    kept, modifiers = words[:first], words[first:start]
    shown = next(filter(None, (shown_shape(word.form) for word in modifiers)), None)
    is_feminine = (
        shown.feminine if shown and noun.form not in CLASSES["feminine"] else gender(noun.form, vocabulary)
    )
    doubt += _BARE * (not modifiers and any(word.pos in ("ADP", "VERB") for word in kept[-1:]))
    # What follows is part of the noun's name, or an adjective that stays.
    splits: list[tuple[str, Words, float]] = [(f" {spelled(rest)}" * bool(rest), (), doubt)]
    if len(rest) == 1 and rest[0].pos == "ADJ":
        splits.append(("", rest, doubt + _WITH_ADJECTIVE))
    for tail, adjectives, cost in splits:

        def phrase(plural: bool, adjectives: Words = adjectives) -> _Phrase:
            shape = Shape(is_feminine, plural)
            return _Phrase(
                kept, modifiers, noun, adjectives, shape, _is_tied(draft.line, noun, shape), vocabulary
            )

        for base, shape in bases(noun.form):
            yield Site("person", base + tail, phrase(shape.plural).with_person, cost)
            if not shape.feminine:
                yield Site("noun", base + tail, phrase(shape.plural).with_counted, cost)
        whole = phrase(noun.form.endswith("s"))
        yield Site("mass", noun.form + tail, whole.with_mass, cost)
        if not rest and spelled(modifiers) in _OWNERS:
            yield Site("owned", vocabulary.lemma(noun.form), whole.with_use, cost)


def _modifies(word: Word, noun: Word) -> bool:
    return (
        word.pos in ("DET", "NUM") or word.form in _CONTRACTED or (word.pos, word.head) == ("ADJ", noun.place)
    )


def _is_tied(line: Line, noun: Word, shape: Shape) -> bool:
    pronoun = _PRONOUNS[shape.feminine + 2 * shape.plural]
    is_recalled = any(word.tag.rstrip().endswith(pronoun) for word in line.beside) or any(
        word.form == pronoun and following.pos in ("VERB", "AUX") for word, following in pairwise(line.beside)
    )
    return is_recalled or (noun.relation == "nsubj" and line.words[noun.head].pos == "ADJ")
