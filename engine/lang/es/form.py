"""The rules of form for a Spanish couplet, checked apart from the composer that has to keep them."""

import re

from engine.lang.es.metre import limp, said_words
from engine.lang.es.shapes import pattern, shapes
from engine.pack import Pack

LENGTHS = (8, 11)
_PREFIXES = frozenset({"des", "in", "im", "re", "contra", "sobre", "entre", "mal", "bien", "ante"})
_VERB_ENDING = re.compile(r"(?:[aei]r|[ai]d[oa]s?|(?:a|ie)ndo|aban?|ían?|[aei]mos|(?:a|ie)ron|[éóí])$")


def rhythm(line: str) -> tuple[int, bool]:
    """A line's length with every synalepha made, and whether its stresses fall where they should."""
    stress = pattern(shapes(said_words(line)))
    return len(stress), not limp(stress)


def is_facile(shorter: str, longer: str, pack: Pack) -> bool:
    """A word and its compound, two adverbs in -mente, or two verbs that share only an ending."""
    roles = {reading.pos for word in (shorter, longer) for reading in pack.vocabulary.analyses(word)[:1]}
    if longer.endswith(shorter) and longer.removesuffix(shorter) in _PREFIXES:
        return True
    if roles == {"ADV"}:
        return shorter.endswith("mente")
    return roles == {"VERB"} and all(_VERB_ENDING.search(word) for word in (shorter, longer))
