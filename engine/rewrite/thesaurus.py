"""Synonyms: the written groups first, then those that the pack's sources agree on."""

from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cache
from typing import NamedTuple

from engine.lang import Language
from engine.pack import Pack
from engine.pack.relatives import relatives
from engine.rewrite.lists import entries

_SAME, _LOOSE, _AMBIGUOUS, _LATER_IN_GROUP = 0.35, 0.85, 0.2, 0.03
_UNTRUSTED, _TRUST = 2.4, 1.6
_CLOSE, _DISTANT = 0.7, 0.3  # cosines
_DISTANCE, _DOUBTED, _DOUBTED_AND_DISTANT = 0.3, 0.9, 1.3
_POS = {"noun": "NOUN", "person": "NOUN", "adjective": "ADJ", "transitive": "VERB", "intransitive": "VERB"}


class Sense(NamedTuple):
    targets: tuple[tuple[str, float], ...]
    cues: frozenset[str] | None  # words that must be near, when the source has other senses


class Shift(NamedTuple):
    """Words that leave their place, and what ends the line in their stead."""

    where: str  # "^" opening a clause, "$" before the last word, "&" before a last noun, "" anywhere
    targets: tuple[tuple[str, str], ...]  # what stays in their place, and the new ending


class Thesaurus:
    def __init__(self, language: Language) -> None:
        self._senses: dict[tuple[str, str], list[Sense]] = defaultdict(list)
        self.shifts: dict[str, list[Shift]] = defaultdict(list)
        for section, line in entries(language, "synonyms.txt"):
            if section == "shift":
                self._add_shift(line)
            elif " < " in line:
                self._add_plain_words(section, line)
            else:
                self._add_group(section, line)

    def knows(self, section: str, key: str) -> bool:
        return (section, key) in self._senses

    def synonyms(self, section: str, key: str, context: Set[str], pack: Pack) -> dict[str, float]:
        """What may replace a word or phrase, with the cost of each."""
        listed = list(self._listed(section, key, context))
        offers = listed.copy()
        if section in _POS:
            learned = relatives(pack).synonyms(key, _POS[section])
            offers += [(word, _UNTRUSTED - trust * _TRUST, 0.0) for word, trust in learned.items()]
            # A synonym's synonym is in doubt until the corpus shows that it keeps the same company.
            offers += [
                (further, cost + more, 1.0)
                for target, cost, doubt in listed
                if not doubt
                for further, more, unsure in self._listed(section, target, frozenset())
                if not unsure
            ]
        own, *others = pack.vectors.of([key, *(target for target, _, _ in offers)])
        found: dict[str, float] = {}
        for (target, cost, doubt), vector in zip(offers, others, strict=True):
            cosine = float(own @ vector)  # 0 for a phrase, which has no vector
            distance = min(max((_CLOSE - cosine) / (_CLOSE - _DISTANT), 0), 1)
            cost += doubt * (_DOUBTED + _DOUBTED_AND_DISTANT * distance) + _DISTANCE * distance * bool(cosine)
            found[target] = min(cost, found.get(target, cost))
        return found

    def _listed(self, section: str, key: str, context: Set[str]) -> Iterator[tuple[str, float, float]]:
        """Targets, their costs, and how far the key's sense is in doubt."""
        senses = self._senses.get((section, key), [])
        is_cued = any(sense.cues and sense.cues & context for sense in senses)
        for sense in senses:
            doubt = 0.5 * is_cued if sense.cues is None else float(not sense.cues & context)
            yield from ((target, cost, doubt) for target, cost in sense.targets)

    def _add_group(self, section: str, line: str) -> None:
        group, _, cues = line.partition(" # ")
        same, _, loose = group.partition(" > ")
        equals, looser = _targets(same, _SAME), _targets(loose, _LOOSE)
        for member in same.split(", "):
            sense = Sense(equals + looser, frozenset(cues.split()) if member.endswith("?") else None)
            self._senses[section, _key(member)].append(sense)
        # A paraphrase of several words has one meaning, so it also leads back.
        for phrase, _ in looser:
            if " " in phrase and not cues:
                back = tuple((target, cost + _LOOSE - _SAME) for target, cost in equals)
                self._senses[section, _key(phrase)].append(
                    Sense(back, None if phrase.count(" ") > 1 else frozenset())
                )

    def _add_plain_words(self, section: str, line: str) -> None:
        targets, _, sources = line.partition(" < ")
        for source in sources.split(", "):
            cues = frozenset[str]() if source.endswith("?") else None
            self._senses[section, _key(source)].append(Sense(_targets(targets, _LOOSE), cues))

    def _add_shift(self, line: str) -> None:
        where = line[0] if line[0] in "^$&" else ""
        sources, _, targets = line.removeprefix(where).strip().partition(" > ")
        shift = Shift(where, tuple(target.partition("…")[::2] for target in targets.split("; ")))
        for source in sources.split(", "):
            self.shifts[source].append(shift)


def _key(member: str) -> str:
    return member.rstrip("?!").replace(" _", "").lower()


def _targets(members: str, cost: float) -> tuple[tuple[str, float], ...]:
    return tuple(
        (member.rstrip("?"), cost + _AMBIGUOUS * member.endswith("?") + _LATER_IN_GROUP * place)
        for place, member in enumerate(members.split(", "))
        if member and not member.endswith("!")
    )


@cache
def thesaurus(language: Language) -> Thesaurus:
    return Thesaurus(language)
