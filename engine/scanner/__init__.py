"""Each line's syllables, stresses and metre, and the rhyme scheme."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Protocol, cast

from engine.errors import EngineError, Problem
from engine.results import Options, Rhyme, ScannedLine
from engine.scanner.scheme import scheme
from engine.sounds import sounds, spoken_words
from engine.text import tidy

if TYPE_CHECKING:
    from engine.pack import Pack


class Metre(Protocol):
    """What every language's `metre` module offers."""

    def measure(self, lines: Sequence[str], pack: "Pack") -> list[tuple[str, str, str]]:
        """For each tidy line: its stresses, its metre's name, and the words that decide its rhyme."""


def scan(pack: "Pack", lines: Sequence[str], options: Options) -> Iterator[ScannedLine]:
    """A blank line ends a stanza."""
    texts, stanzas, stanza = [], [], 0
    for line in lines:
        for text in map(tidy, line.splitlines() or [""]):
            if text:
                texts.append(text)
                stanzas.append(stanza)
            else:
                stanza += 1
    if not any(map(spoken_words, texts)):
        raise EngineError(Problem.EMPTY, "There is no text to work on.")

    ear = sounds(pack.language)
    readings = cast(Metre, pack.language.part("metre")).measure(texts, pack)
    letters = scheme([end for _, _, end in readings], stanzas, ear, options.dialect)
    before = ""
    for text, (stress, metre, end), letter in zip(texts, readings, letters, strict=True):
        kind = ear.rhyme(before, end, options.dialect) if before else Rhyme.NONE
        yield ScannedLine(text, len(stress), stress, letter, kind, metre)
        before = end
