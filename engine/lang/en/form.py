"""The rules of form for an English couplet, checked apart from the composer that has to keep them."""

from engine.lang.en.metre import read_as
from engine.pack import Pack

LENGTHS = (8, 10)


def rhythm(line: str) -> tuple[int, bool]:
    """A line's length, and whether it is iambic."""
    return read_as(line, "iambic")


def is_facile(shorter: str, longer: str, pack: Pack) -> bool:
    """Never: a word and its compound are an identical rhyme, which is refused already."""
    return False
