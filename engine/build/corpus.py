"""Reads a folder of text as clean sentences."""

import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.errors import EngineError, Problem
from engine.lang import Language
from engine.text import WORD, tidy

MODERN_WEIGHT = 3
_SENTENCE_END = re.compile(r"(?<=[.?!…])[\"»”]?\s+(?=[¿¡\"«“]?[A-ZÁÉÍÓÚÑ])|\s*(?:—|--)\s*")
_NOISE = str.maketrans({"_": "", "*": "", "’": "'", "«": "", "»": "", "“": "", "”": "", '"': ""})


@dataclass(frozen=True)
class Source:
    """A text file. Its name says whether it is today's language (`modern-`) or verse (`verse-`)."""

    path: Path
    language: Language

    @property
    def weight(self) -> int:
        return MODERN_WEIGHT if self.path.name.startswith("modern-") else 1

    @property
    def fingerprint(self) -> str:
        status = self.path.stat()
        return f"{self.path.name}:{status.st_size}:{status.st_mtime_ns}"

    def sentences(self) -> Iterator[str]:
        respell = self.language.facts["respell"]

        def modernise(word: re.Match[str]) -> str:
            return str(respell.get(word[0].lower(), word[0]))

        for paragraph in self._paragraphs():
            text = WORD.sub(modernise, tidy(paragraph).translate(_NOISE))
            for sentence in _SENTENCE_END.split(text):
                if WORD.search(sentence):
                    yield sentence.lstrip("-, ")

    @property
    def is_verse(self) -> bool:
        return self.path.name.startswith("verse-")

    def _paragraphs(self) -> Iterator[str]:
        return _stanzas(self.lines()) if self.is_verse else self.lines()

    def lines(self) -> Iterator[str]:
        opener = lzma.open if self.path.suffix == ".xz" else open
        try:
            with opener(self.path, "rt", encoding="utf-8-sig") as lines:
                yield from lines
        except (UnicodeError, lzma.LZMAError, EOFError) as error:
            message = f"{self.path} is not UTF-8 text ({error})."
            raise EngineError(Problem.BAD_FILE, message, path=str(self.path)) from error


def _stanzas(lines: Iterator[str]) -> Iterator[str]:
    """Verse as running text, without the capital that only marks a new line."""
    stanza = ""
    for line in map(str.strip, lines):
        if not line:
            yield stanza
            stanza = ""
        elif stanza and stanza[-1] not in ".?!":
            stanza += f" {line[0].lower()}{line[1:]}"
        else:
            stanza += f" {line}"
    yield stanza


def find_sources(folder: Path, language: Language) -> list[Source]:
    paths = sorted(path for path in folder.rglob("*") if path.name.lower().endswith((".txt", ".txt.xz")))
    if not paths:
        raise EngineError(Problem.BAD_FILE, f"{folder} holds no .txt or .txt.xz file.", path=str(folder))
    return [Source(path, language) for path in paths]
