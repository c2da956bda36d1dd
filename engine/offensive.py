"""Hurtful words, from the sections of each language's `offensive.txt`."""

from collections.abc import Iterable
from functools import cache

from engine.lang import Language
from engine.text import plain, sections


@cache
def _sections(language: Language) -> dict[str, frozenset[str]]:
    return {name: frozenset(body.split()) for name, body in sections(language.read("offensive.txt"))}


def _any_in(said: Iterable[str], language: Language, *names: str) -> bool:
    return any(plain(word) in _sections(language)[name] for word in said for name in names)


def is_offensive(word: str, language: Language) -> bool:
    """A word that the engine never brings in."""
    return _any_in([word], language, "slurs", "obscene", "coarse")


def names_group(word: str, language: Language) -> bool:
    return _any_in([word], language, "groups")


def is_abusive(said: list[str], language: Language, about_someone: bool) -> bool:
    """A slur, an obscenity, an atrocity, or something cruel about a person or a group."""
    if _any_in(said, language, "slurs", "obscene", "atrocities"):
        return True
    has_target = about_someone or _any_in(said, language, "groups")
    return has_target and _any_in(said, language, "coarse", "cruel")
