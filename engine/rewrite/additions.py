"""Short endings added to a line, each only where its conditions hold."""

import zlib
from collections.abc import Iterator, Mapping, Set
from functools import cache
from typing import NamedTuple

from engine.lang import Language
from engine.rewrite.draft import COMMA, Draft, Line, Words, fresh
from engine.rewrite.grammar import grammar
from engine.rewrite.lists import entries
from engine.rewrite.situation import moods, tags_of

_COSTS = {"fitted": 1.25, "completion": 1.45, "adverbial": 1.55, "reaction": 2.0, "aside": 2.1}
_WEAKER, _ECHO, _SECOND_TIME, _FAR_FROM_VERB, _AFTER_ADDRESS = 0.4, 0.9, 1.2, 0.14, 1.5
# Equally good additions take turns, by the line's own text, or one of them would end every line.
_VARIETY = 0.15


class Condition(NamedTuple):
    wanted: bool
    field: str  # "" a tag; v the verb, w the last word, l any word of the line, c of the pair
    values: frozenset[str]


class Rule(NamedTuple):
    section: str
    conditions: tuple[Condition, ...]
    phrases: tuple[str, ...]

    def tests(self, *fields: str) -> bool:
        return any(condition.wanted and condition.field in fields for condition in self.conditions)


def additions(draft: Draft, other: Line, is_first: bool, language: Language) -> Iterator[Draft]:
    line, rules, (classes, listed) = draft.line, grammar(language), _read(language)
    clause, last = rules.last_clause(line), line.words[-1]
    tags = tags_of(line, clause, rules) | {"first" if is_first else "second"}
    fields: Mapping[str, Set[str]] = {
        "": tags | moods(line.vocabulary, other.vocabulary, tags, classes),
        "v": {clause.verb.lemma} if clause.verb else set(),
        "w": {last.form, last.lemma},
        "l": line.vocabulary,
        "c": line.vocabulary | other.vocabulary,
    }
    said = {word.form for word in (*line.words, *other.words) if word.pos in ("NOUN", "ADV", "ADJ", "VERB")}
    links = {word.form for word in clause.words if word.form in rules.CLASSES["said_once"]}
    distance = last.place - clause.verb.place if clause.verb else 0

    def doubt(rule: Rule, words: Words) -> float:
        forms = {word.form for word in words}
        is_timed = "timed" in tags and not forms.isdisjoint(classes["when"])
        return (
            _ECHO * (not said.isdisjoint(forms))
            + _ECHO * (bool(links) and (words[0].form in links or rule.tests("v")))
            + _ECHO * (is_first and words[-1].form in classes["likewise"])
            + _SECOND_TIME * (is_timed and not rule.tests("w", "l"))
            + _FAR_FROM_VERB * max(distance - 2, 0) * rule.tests("v")
            + _AFTER_ADDRESS * ("set_off" in tags and words[0] is not COMMA)
        )

    for rule in listed:
        if any(fields[field].isdisjoint(values) == wanted for wanted, field, values in rule.conditions):
            continue
        for phrase in rule.phrases:
            if "<" not in phrase or "vend" in tags:
                text = phrase.lstrip("~<").format_map(clause.fillings)
                words = fresh(text)
                cost = _COSTS[rule.section] + _WEAKER * phrase.count("~") + doubt(rule, words)
                cost += _VARIETY * zlib.crc32(f"{text} {draft.ending}".encode()) / 2**32
                kind = rule.section if rule.section in ("reaction", "aside") else "addition"
                yield draft.edited(draft.words + words, kind, text.strip(", "), cost)


@cache
def _read(language: Language) -> tuple[dict[str, frozenset[str]], list[Rule]]:
    classes: dict[str, frozenset[str]] = {}
    rules = []
    for section, line in entries(language, "additions.txt"):
        if section == "classes":
            name, _, members = line.partition(" = ")
            classes[name] = frozenset(members.split())
            continue
        conditions, _, phrases = line.partition(" : ")
        if section == "completion":
            conditions = f"noun w={conditions}"
        parsed = tuple(_condition(text, classes) for text in conditions.split())
        rules.append(Rule(section, parsed, tuple(phrases.split("; "))))
    return classes, rules


def _condition(text: str, classes: Mapping[str, frozenset[str]]) -> Condition:
    field, _, values = text.lstrip("!").rpartition("=")
    members = (classes[value[1:]] if value[0] == "@" else {value} for value in values.split("|"))
    return Condition(not text.startswith("!"), field, frozenset[str]().union(*members))
