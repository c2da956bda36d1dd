"""Which lines rhyme with which. Full rhymes come first; near ones pair the lines that are left."""

from collections.abc import Sequence
from string import ascii_uppercase

from engine.results import Dialect
from engine.sounds import NEAR, Sounds

_MEMORY = 14  # lines after which a sound counts as a new rhyme
_REACH = 4  # lines within which a rhyme is heard as a partner
_FAINT = 0.3  # closeness that passes for rhyme among lines that rhyme in full
_TAKEN = 0.1  # against a line that has a partner already
_RHYMING_SHARE = 0.3
_PER_LINE = 0.02


def scheme(ends: Sequence[str], stanzas: Sequence[int], ear: Sounds, dialect: Dialect) -> list[str]:
    """A letter for each line. After Z come A2, B2 and so on."""
    groups = _Groups(len(ends))
    paired = [False] * len(ends)
    latest: dict[str, int] = {}
    for line, end in enumerate(ends):
        keys = ear.rhyme_keys(end, dialect)
        before = max([latest.get(key, -1) for key in keys], default=-1)
        if before >= 0 and line - before <= _MEMORY:
            groups.join(before, line)
            if line - before <= _REACH and stanzas[line] == stanzas[before]:
                paired[line] = paired[before] = True
        for key in keys:
            latest[key] = line

    links = []
    for line in (line for line, has_partner in enumerate(paired) if not has_partner):
        nearby = range(max(line - _REACH, 0), min(line + _REACH + 1, len(ends)))
        others = [other for other in nearby if other != line and stanzas[other] == stanzas[line]]
        among_rhymes = sum(paired[other] for other in others) > _RHYMING_SHARE * len(others)
        for other in others:
            closeness = ear.closeness(ends[line], ends[other], dialect)
            if closeness >= (_FAINT + _TAKEN * paired[other] if among_rhymes else NEAR):
                rank = closeness - _PER_LINE * abs(line - other) - _TAKEN * paired[other]
                links.append((-rank, line, other, among_rhymes))
    for _, line, other, among_rhymes in sorted(links):
        if not paired[line] or not among_rhymes:
            groups.join(line, other)
            paired[line] = paired[other] = True
    return groups.letters()


class _Groups:
    def __init__(self, size: int) -> None:
        self._earlier = list(range(size))

    def join(self, one: int, other: int) -> None:
        first, second = sorted((self._first(one), self._first(other)))
        self._earlier[second] = first

    def letters(self) -> list[str]:
        letters: list[str] = []
        used = 0
        for line, earlier in enumerate(self._earlier):
            if earlier == line:
                lap, place = divmod(used, len(ascii_uppercase))
                letters.append(f"{ascii_uppercase[place]}{lap + 1 if lap else ''}")
                used += 1
            else:
                letters.append(letters[earlier])
        return letters

    def _first(self, line: int) -> int:
        while self._earlier[line] != line:
            self._earlier[line] = self._earlier[self._earlier[line]]
            line = self._earlier[line]
        return line
