"""Short endings added to a line, each only where its conditions hold."""

import zlib
from collections.abc import Iterator, Mapping, Set
from functools import cache
from typing import NamedTuple

from engine.lang import Language
from engine.rewrite.draft import Draft, Line, fresh
from engine.rewrite.grammar import grammar
from engine.rewrite.lists import entries
from engine.text import words as words_of

_COSTS = {"fitted": 1.25, "adverbial": 1.55, "reaction": 1.9, "aside": 2.1}
_WEAKER, _RUNS_ON, _ECHO = 0.35, 1.0, 0.8
# Equally good additions take turns, by the line's own text, or one of them would end every line.
_VARIETY = 0.2
_MOODS = ("good", "bad", "grave")


class Condition(NamedTuple):
    wanted: bool
    field: str  # "" a tag; v the verb, w the last word, l any word of the line, c of the pair
    values: frozenset[str]


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    phrases: tuple[tuple[str, float], ...]
    is_stock: bool


def additions(draft: Draft, other: Line, is_first: bool, language: Language) -> Iterator[Draft]:
    line, (classes, rules) = draft.line, _read(language)
    situation = grammar(language).situation(line)
    own, last = vocabulary_of(line), line.words[-1]
    both = own | vocabulary_of(other)
    tags = {*situation.tags, "first" if is_first else "second", *_moods(own, both, situation.tags, classes)}
    fields: Mapping[str, Set[str]] = {
        "": tags,
        "v": situation.verbs,
        "w": {last.form, last.lemma},
        "l": own,
        "c": both,
    }
    runs_on = is_first and (line.after.startswith(":") or _continues(other, line, language))
    said = {word.form for each in (line, other) for word in each.words if len(word.form) > 3}
    best: dict[str, tuple[float, bool]] = {}
    for rule in rules:
        if all(fields[field].isdisjoint(values) != wanted for wanted, field, values in rule.conditions):
            for phrase, cost in rule.phrases:
                best[phrase] = min((cost, rule.is_stock), best.get(phrase, (cost, True)))
    for phrase, (cost, is_stock) in best.items():
        text = phrase.format_map(situation.fillings)
        cost += _RUNS_ON * runs_on + _ECHO * (not said.isdisjoint(words_of(text)))
        cost += _VARIETY * zlib.crc32(f"{phrase} {draft.ending}".encode()) / 2**32
        yield draft.edited(
            draft.words + fresh(text), "aside" if is_stock else "addition", text.strip(", "), cost
        )


def vocabulary_of(line: Line) -> set[str]:
    return {name for word in line.words for name in (word.form, word.lemma)} | set(words_of(line.before))


def _moods(own: Set[str], both: Set[str], tags: Set[str], classes: Mapping[str, frozenset[str]]) -> set[str]:
    """The line's own mood, or else the pair's. Grief anywhere rules out a joke."""
    moods = {mood for mood in _MOODS if own & classes[mood]} or {m for m in _MOODS if both & classes[m]}
    if "neg" in tags and own & (classes["good"] | classes["bad"]):
        moods -= {"good", "bad"}
    if {"good", "bad"} <= moods:
        moods -= {"good", "bad"}
    return moods | ({"grave"} if both & classes["grave"] else set())


def _continues(second: Line, first: Line, language: Language) -> bool:
    """Whether the first line is only the start of a clause that the second completes."""
    rules = grammar(language)
    if first.after.strip() or second.before:
        return False
    is_whole = "bare" not in rules.situation(first).tags
    return not is_whole or (second.words[0].pos == "ADP" and not any(map(rules.is_finite, second.words)))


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
        costed = tuple(
            (phrase.lstrip("~"), _COSTS[section] + _WEAKER * phrase.startswith("~"))
            for phrase in phrases.split("; ")
        )
        parsed = tuple(_condition(text, classes) for text in conditions.split())
        rules.append(Rule(parsed, costed, section in ("reaction", "aside")))
    return classes, rules


def _condition(text: str, classes: Mapping[str, frozenset[str]]) -> Condition:
    field, _, values = text.lstrip("!").rpartition("=")
    members = (classes[value[1:]] if value[0] == "@" else {value} for value in values.split("|"))
    return Condition(not text.startswith("!"), field, frozenset[str]().union(*members))
