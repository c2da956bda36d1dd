"""The rules of form for an English couplet, checked apart from the composer that has to keep them."""

from engine.lang.en.metre import measure
from engine.pack import Pack

LENGTHS = (8, 10)


def rhythm(line: str, pack: Pack) -> tuple[int, bool]:
    """A line's length, and whether it is iambic."""
    [(stress, metre, _)] = measure([line], pack)
    return len(stress), metre.startswith("iambic")


def is_facile(shorter: str, longer: str, pack: Pack) -> bool:
    """Never: a word and its compound are an identical rhyme, which is refused already."""
    return False
