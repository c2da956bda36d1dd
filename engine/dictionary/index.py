"""The pack's open words by how they end."""

import zlib
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.pack import Pack

NEAR_MARK = "~"  # sets near keys apart from full ones


def digest(key: str) -> int:
    return zlib.crc32(key.encode())


class RhymeIndex:
    def __init__(self, pack: Pack) -> None:
        # Digests of keys, sorted, and beside each a word's row. A key's words lie most usable first.
        self._keys = pack.array("rhyme_keys")
        self._rows = pack.array("rhyme_rows")
        self.syllables = pack.array("syllables")
        self.lemmas = pack.array("lemmas")
        self.usability = pack.array("usability")  # from 0 to 255

    def rows(self, keys: Iterable[str], most: int) -> NDArray[np.uint32]:
        found = []
        for key in keys:
            code = np.uint32(digest(key))
            start, end = self._keys.searchsorted(code), self._keys.searchsorted(code, side="right")
            found.append(self._rows[start:end][:most])
        return np.concatenate(found)


rhyme_index = cache(RhymeIndex)
