"""Words that the engine never brings in, from each language's `offensive.txt`."""

from functools import cache

from engine.lang import Language
from engine.text import plain


@cache
def _sections(language: Language) -> dict[str, frozenset[str]]:
    blocks = (block.split("\n", 1) for block in language.read("offensive.txt").split("\n== ")[1:])
    return {name: frozenset(body.split()) for name, body in blocks}


def is_abusive(word: str, language: Language) -> bool:
    """A slur or an obscenity, rather than a word that is only coarse."""
    return any(plain(word) in _sections(language)[name] for name in ("slurs", "obscene"))


def is_offensive(word: str, language: Language) -> bool:
    return any(plain(word) in listed for listed in _sections(language).values())
