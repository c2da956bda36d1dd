"""Spanish words as they are said: their spelling by ear, their syllables and their stress."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from engine.lang import language
from engine.sounds import spell_number

_FACTS = language("es").table("sounds")
_SINGULARS: dict[str, str] = _FACTS["loanwords"]
_LOANWORDS = {f"{word}s": f"{said}s" for word, said in _SINGULARS.items() if len(word) > 3} | _SINGULARS
_LETTER_NAMES: dict[str, str] = _FACTS["letters"]
_NOT_ADVERBS = frozenset(_FACTS["not_adverbs"].split())

ACCENTED = "áéíóú"
_OTHER_MARKS = str.maketrans("àèìòùâêîôûãõåç", "áéíóúaeiouaoaz", "'")
_FOREIGN = re.compile("[^a-záéíóúñäëïöü]")
_BY_EAR = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"([a-z])\1{2,}", r"\1"),  # holaaaa
        (r"(?<=[csx])ion$", "ión"),
        (r"(?<=.)age$", "ásh"),  # French; the native ending is -aje
        (r"(?<=[aeo])w(?![aeiou])", "u"),
    )
]
_ENGLISH_ENDING = re.compile(r"ings?$")

# The u of que, qui, gue and gui is no vowel. A y is one unless a vowel follows. A diaeresis parts vowels.
_WEAK = r"(?:i|(?<![qg])u|u(?![eiéí])|(?<=g)ü|y(?![aeiouáéíóú]))"
_NUCLEUS = re.compile(
    rf"{_WEAK}*(?:(?<=[iu])h)?[aeoáéó](?:h?{_WEAK}(?![aeoáéó]|(?<=u)i))?"
    rf"|(?:(?!i){_WEAK}h?)?[íï]|i?ú|(?!ii|uu){_WEAK}(?:h?{_WEAK}(?![aeoáéó]))*|[äëöüiu](?<![qg]u)"
)
_ONSET = re.compile(r"(?:[qg]u|ch|ll|rr|sh|[bcfgkp][lr]|[dt]r|.)?$")


@lru_cache(maxsize=1 << 16)
def by_ear(word: str) -> tuple[str, ...]:
    """A lower-case word in regular Spanish spelling: several words for a number, none for another script."""
    if word in _LOANWORDS:
        return tuple(_LOANWORDS[word].split())
    if not word.isalpha() and len(parts := re.split(r"(\d+)", word)) > 1:
        return tuple(
            said
            for part in parts
            for said in (spell_number(part, "es") if part.isdecimal() else by_ear(part))
        )
    if _FOREIGN.search(word):
        word = word.translate(_OTHER_MARKS)
        word = _FOREIGN.sub(lambda found: _FOREIGN.sub("", unicodedata.normalize("NFKD", found[0])), word)
    for pattern, replacement in _BY_EAR:
        if pattern.search(word):
            word = pattern.sub(replacement, word)
    if _NUCLEUS.search(word):
        return (word,)
    return tuple(_LETTER_NAMES.get(letter, letter) for letter in word)


def nuclei(word: str) -> list[re.Match[str]]:
    """The vowels of each syllable of a regularly spelled word."""
    return list(_NUCLEUS.finditer(word))


def peak(nucleus: re.Match[str]) -> int:
    """Where a syllable's main vowel stands: the strong one, or else the last (viuda), but u in muy."""
    strong = re.search("[aeoáéíóú]|u(?=y)", nucleus[0])
    return nucleus.start() + strong.start() if strong else nucleus.end() - 1


def split(word: str) -> list[str]:
    """The written syllables of a word."""
    found = nuclei(word.lower())
    cuts = [0]
    for before, after in pairwise(found):
        onset = _ONSET.search(word.lower(), before.end(), after.start())
        cuts.append(onset.start() if onset else after.start())
    return [word[start:end] for start, end in zip(cuts, [*cuts[1:], len(word)], strict=True)]


@lru_cache(maxsize=1 << 17)
def accents(word: str) -> str:
    """One sign a syllable of a regularly spelled word said alone. Adverbs in -mente have two stresses."""
    if word.endswith("mente") and word not in _NOT_ADVERBS and (adjective := accents(word[:-5])):
        return adjective + "+-"
    vowels = _NUCLEUS.findall(word)
    if not vowels:
        return ""
    marked = [] if word.isascii() else [n for n, v in enumerate(vowels) if any(c in ACCENTED for c in v)]
    if marked:
        stressed = marked[-1]
    elif _ENGLISH_ENDING.search(word):
        stressed = 0
    else:
        stressed = max(len(vowels) - (2 if _ends_softly(word, vowels[-1]) else 1), 0)
    return "-" * stressed + "+" + "-" * (len(vowels) - stressed - 1)


def _ends_softly(word: str, last_vowels: str) -> bool:
    """In a vowel, perhaps with n or s. The y of "estoy" counts as a consonant, but not that of "brandy"."""
    if last_vowels[-1] == "y" and len(last_vowels) > 1:
        return False
    return word.endswith((last_vowels, last_vowels + "n", last_vowels + "s"))
