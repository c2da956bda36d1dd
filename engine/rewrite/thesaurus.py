"""Synonyms: the written groups first, then those that the pack's sources agree on."""

from collections import defaultdict
from collections.abc import Set
from functools import cache
from typing import NamedTuple

from engine.lang import Language
from engine.pack import Pack
from engine.pack.relatives import relatives
from engine.rewrite.lists import entries

_SAME, _LOOSE, _AMBIGUOUS_TARGET, _UNCUED = 0.4, 0.85, 0.25, 1.5
_LATER_IN_GROUP = 0.04
_BEST_LEARNED, _WORST_LEARNED = 1.2, 3.8
_POS = {"noun": "NOUN", "person": "NOUN", "adjective": "ADJ", "transitive": "VERB", "intransitive": "VERB"}


class Sense(NamedTuple):
    targets: tuple[tuple[str, float], ...]
    cues: frozenset[str] | None  # words that must be near, when the source has other senses


class Shift(NamedTuple):
    """Words that leave their place, and what ends the line in their stead."""

    where: str  # "^" opening a clause, "$" before the last word, "" anywhere
    targets: tuple[tuple[str, str], ...]  # what stays in their place, and the new ending


class Thesaurus:
    def __init__(self, language: Language) -> None:
        self._senses: dict[tuple[str, str], list[Sense]] = defaultdict(list)
        self.shifts: dict[str, list[Shift]] = defaultdict(list)
        for section, line in entries(language, "synonyms.txt"):
            if section == "shift":
                self._add_shift(line)
            else:
                self._add_group(section, line)

    def knows(self, section: str, key: str) -> bool:
        return (section, key) in self._senses

    def synonyms(self, section: str, key: str, context: Set[str], pack: Pack) -> dict[str, float]:
        """What may replace a word or phrase, with the cost of each."""
        found: dict[str, float] = {}
        senses = self._senses.get((section, key), [])
        cued = any(sense.cues and sense.cues & context for sense in senses)
        for sense in senses:
            doubt = _AMBIGUOUS_TARGET * cued if sense.cues is None else _UNCUED * (not sense.cues & context)
            for target, cost in sense.targets:
                found[target] = min(cost + doubt, found.get(target, cost + doubt))
        if section in _POS:
            for target, trust in relatives(pack).synonyms(key, _POS[section]).items():
                found.setdefault(target, _WORST_LEARNED - trust * (_WORST_LEARNED - _BEST_LEARNED))
        return found

    def _add_group(self, section: str, line: str) -> None:
        group, _, cues = line.partition(" # ")
        same, _, loose = group.partition(" > ")
        targets = [
            (member.rstrip("?"), cost + _AMBIGUOUS_TARGET * member.endswith("?") + _LATER_IN_GROUP * place)
            for members, cost in ((same, _SAME), (loose, _LOOSE))
            for place, member in enumerate(members.split(", "))
            if member and not member.endswith("!")
        ]
        for member in same.split(", "):
            key = member.rstrip("?!").replace(" _", "").lower()
            sense = Sense(tuple(targets), frozenset(cues.split()) if member.endswith("?") else None)
            self._senses[section, key].append(sense)

    def _add_shift(self, line: str) -> None:
        where = line[0] if line[0] in "^$" else ""
        sources, _, targets = line.removeprefix(where).strip().partition(" > ")
        shift = Shift(where, tuple(target.partition("…")[::2] for target in targets.split("; ")))
        for source in sources.split(", "):
            self.shifts[source].append(shift)


@cache
def thesaurus(language: Language) -> Thesaurus:
    return Thesaurus(language)
