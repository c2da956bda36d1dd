"""Gender and number of Spanish nouns, and the words that agree with them."""

import re
from typing import NamedTuple

from engine.compose.craft import Noun
from engine.lang.es.agreement import agree, introduce
from engine.lang.es.rewriting.clauses import CLASSES, FACTS
from engine.pack.vocabulary import Vocabulary

_ROWS = [row.split() for row in re.split(r"[|\n]", FACTS["agreement"]["determiners"])]
_DETERMINERS = {form: row for row in _ROWS for form in row}
STRESSED_A = frozenset(
    {"agua", "alma", "arma", "aula", "águila", "hambre", "hada", "ala", "área", "ave", "alba", "arca"}
)
_INVARIABLE = re.compile(r"(?:mejor|peor|mayor|menor|[ei]rior|cortés|marrón)$")
_FEMININES = (
    ("o$", "a"),
    ("or$", "ora"),
    ("ón$", "ona"),
    ("án$", "ana"),
    ("ín$", "ina"),
    ("és$", "esa"),
    ("^jefe$", "jefa"),
    ("^nene$", "nena"),
)
_LINKS = frozenset({"de", "en", "a", "con", "sin", "del", "al", "patas", "pan"})


class Shape(NamedTuple):
    feminine: bool
    plural: bool


def gender(noun: str, vocabulary: Vocabulary) -> bool:
    """Whether a noun is feminine, by the determiners that the corpus gives it."""
    stem = noun.removesuffix("s")
    if {noun, stem} & (CLASSES["feminine"] | CLASSES["masculine"]):
        return bool({noun, stem} & CLASSES["feminine"])
    if stem.endswith(("a", "o", "ción", "sión", "dad")):
        return not stem.endswith("o")
    return introduce(noun, noun, vocabulary).startswith("la")


def inflect(text: str, shape: Shape, whole: bool = False) -> str:
    """An adjective or a person's noun in a gender and number. With `whole`, its adjectives too."""
    first, *rest = text.split()
    if first in _LINKS:
        return text
    if shape.feminine and not _INVARIABLE.search(first):
        first = next((re.sub(old, new, first) for old, new in _FEMININES if re.search(old, first)), first)
    if shape.plural and not re.search(r"[aeiou]s$", first):
        first = {"examen": "exámenes", "imagen": "imágenes", "margen": "márgenes", "país": "países"}.get(
            first
        ) or agree(first, "", Noun(first, True))
    if whole and rest:
        rest = [inflect(" ".join(rest), shape._replace(feminine=False))]
    return " ".join((first, *rest))


def bases(word: str) -> list[tuple[str, Shape]]:
    """The masculine singulars that a word may come from, itself first."""
    singulars = [(word, False)]
    if word.endswith("s"):
        stems = (
            word[:-1],
            word[:-2],
            re.sub("ces$", "z", word),
            *(re.sub(f"{a}nes$", f"{b}n", word) for a, b in ("oó", "aá", "ií", "eé")),
            word.replace("ámenes", "amen"),
        )
        singulars += [(stem, True) for stem in dict.fromkeys(stems) if stem and stem != word]
    found = [(stem, Shape(False, plural)) for stem, plural in singulars]
    for stem, plural in singulars:
        found += [
            (stem.removesuffix(new) + old.strip("^$"), Shape(True, plural))
            for old, new in _FEMININES
            if stem.endswith(new)
        ]
    return [(base, shape) for base, shape in found if inflect(base, shape) == word]


def agreeing(word: str, shape: Shape, following: str, vocabulary: Vocabulary) -> str:
    """A determiner or an adjective, made to agree."""
    if word in _DETERMINERS:
        keeps_masculine = following in STRESSED_A and _DETERMINERS[word][0] in (
            "el",
            "un",
            "algún",
            "ningún",
        )
        return _DETERMINERS[word][(shape.feminine and not keeps_masculine) + 2 * shape.plural]
    known = [base for base, _ in bases(word) if base in vocabulary]
    base = next((base for base in known if base.endswith(("o", "or", "ón"))), known[-1] if known else word)
    new = inflect(base, shape)
    return (
        {"bueno": "buen", "malo": "mal", "primero": "primer", "tercero": "tercer"}.get(new, new)
        if following
        else new
    )


def shown_shape(word: str) -> Shape | None:
    """The gender and number that a determiner shows."""
    row = _DETERMINERS.get({"al": "el", "del": "el"}.get(word, word), [])
    return Shape(row.index(word) % 2 == 1, row.index(word) > 1) if word in row and row[0] != row[1] else None
