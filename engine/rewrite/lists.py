"""The notation that the written lists share."""

from collections.abc import Iterator

from engine.lang import Language


def entries(language: Language, name: str) -> Iterator[tuple[str, str]]:
    """Each line of a list, with the name of its `== section`."""
    section = ""
    for line in language.read(name).splitlines():
        if line.startswith("== "):
            section = line[3:]
        elif line and section:
            yield section, line


def word_classes(language: Language) -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in language.table("rewriting")["classes"].items()}
