"""A language pack: a folder of memory-mapped arrays of figures computed from a corpus."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import EngineError, Problem
from engine.lang import language
from engine.pack.arcs import Arcs
from engine.pack.ngrams import Ngrams
from engine.pack.vectors import Vectors
from engine.pack.vocabulary import Vocabulary

FORMAT = 1
SHIPPED = Path(__file__).parent.parent / "packs"


class Pack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.facts: dict[str, Any] = json.loads((folder / "pack.json").read_bytes())
            found, code, self.version = self.facts["format"], self.facts["lang"], str(self.facts["version"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self._unreadable(error) from error
        if found != FORMAT:
            raise self._unreadable(f"format {found}, where this version reads format {FORMAT}")
        self.language = language(code)

    def array(self, name: str) -> NDArray[Any]:
        try:
            # A plain view: indexing numpy's memmap subclass is several times slower.
            return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))
        except (OSError, ValueError, EOFError) as error:
            raise self._unreadable(error) from error

    def strings(self, name: str) -> list[str]:
        try:
            return (self.folder / f"{name}.txt").read_text(encoding="utf-8-sig").splitlines()
        except (OSError, ValueError) as error:
            raise self._unreadable(error) from error

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self)

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.array("vectors"), self.vocabulary)

    @cached_property
    def definitions(self) -> Vectors:
        return Vectors(self.array("definitions"), self.vocabulary)

    @cached_property
    def ngrams(self) -> Ngrams:
        return Ngrams(self)

    @cached_property
    def arcs(self) -> Arcs:
        return Arcs(self)

    def _unreadable(self, cause: object) -> EngineError:
        message = f"{self.folder} is not a readable language pack ({cause}); make one with `rhymebot build`."
        return EngineError(Problem.BAD_FILE, message, path=str(self.folder))
