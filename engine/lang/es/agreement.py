"""Gender and number: of a topic, and of the words that agree with it."""

import re

from engine.compose.craft import Noun
from engine.pack.vocabulary import Vocabulary
from engine.text import words

_ARTICLES = {
    **dict.fromkeys(("el", "un", "este", "ese", "nuestro", "lo"), (False, "m")),
    **dict.fromkeys(("la", "una", "esta", "esa", "nuestra"), (False, "f")),
    **dict.fromkeys(("los", "unos", "estos", "esos", "nuestros"), (True, "m")),
    **dict.fromkeys(("las", "unas", "estas", "esas", "nuestras"), (True, "f")),
}
_POSSESSIVES = {"mi": False, "tu": False, "su": False, "mis": True, "tus": True, "sus": True}
_FEMININE_ENDING = re.compile(r"((?<!em)(?<!ram)a|[cs]ión|[dt]ad|tud|umbre|ez|itis|triz)$")
# Feminine nouns that open with a stressed a take "el".
_STRESSED_A = re.compile(r"h?(á|a[^aeiouáéíóú]+[iu]?[ae]$)")
_PLURAL_FORMS = {"es": "son", "le": "les"}
_UNACCENTED = str.maketrans("áéó", "aeo")


def noun(text: str, vocabulary: Vocabulary) -> Noun:
    first, *rest = words(text)
    if first in _ARTICLES and rest:
        plural, gender = _ARTICLES[first]
        if first in ("el", "un") and _STRESSED_A.match(rest[0]):
            gender = _inflection(rest[0], vocabulary)[1]
        return Noun(text, plural, gender)
    if first in _POSSESSIVES and rest:
        return Noun(text, _POSSESSIVES[first], _inflection(rest[0], vocabulary)[1])
    return Noun(text, False, "f" if text[0].isupper() and first.endswith("a") else "m")


def introduce(text: str, head: str, vocabulary: Vocabulary) -> str:
    plural, gender = _inflection(head, vocabulary)
    if gender == "f" and (plural or not _STRESSED_A.match(words(text)[0])):
        return f"{'las' if plural else 'la'} {text}"
    return f"{'los' if plural else 'el'} {text}"


def rewordings(noun: Noun) -> list[str]:
    article, _, rest = noun.text.partition(" ")
    nearer = {"el": "este", "la": "esta", "los": "estos", "las": "estas"}.get(article)
    return [f"{nearer} {rest}"] if nearer and rest.islower() and not _STRESSED_A.match(rest) else []


def nominalise(word: str, vocabulary: Vocabulary) -> str | None:
    readings = vocabulary.analyses(word)
    if not readings or any(reading.pos == "NOUN" for reading in readings):
        return None
    if readings[0].pos == "VERB":
        return word if "VerbForm=Inf" in readings[0].features else readings[0].lemma
    return f"lo {readings[0].lemma}" if readings[0].pos == "ADJ" else None


def opens_activity(word: str, following: str, vocabulary: Vocabulary) -> bool:
    readings = vocabulary.analyses(word)
    if readings:
        return "VerbForm=Inf" in readings[0].features
    return re.search(r"[aei]r(me|se|te)?$", word) is not None


def singular(word: str) -> str:
    return re.sub(r"(?<=..)(?:(?<=[lnrdjyiuz])es?|s)$", "", re.sub(r"ces?$", "z", word))


def agree(word: str, mark: str, noun: Noun) -> str:
    if mark == "@":
        return word + ("a" if noun.gender == "f" else "o") + "s" * noun.plural
    if not noun.plural:
        return word
    if mark == "*":
        return _PLURAL_FORMS.get(word, f"{word}n")
    if word[-1] in "aeiouáé":
        return f"{word}s"
    if word == "joven":
        return "jóvenes"
    return re.sub(r"z$", "c", word[:-2] + word[-2:].translate(_UNACCENTED).replace("ú", "u")) + "es"


def polish(line: str) -> str:
    line = re.sub(r"\b([Dd]e|[Aa]) el\b", r"\1l", line)
    return re.sub(r"\by (?=[Hh]?[iIí](?![aeoáéó]))", "e ", line)


def _inflection(word: str, vocabulary: Vocabulary) -> tuple[bool, str]:
    for reading in vocabulary.analyses(word):
        if reading.pos == "NOUN" and "Gender" in reading.features:
            return "Number=Plur" in reading.features, "f" if "Gender=Fem" in reading.features else "m"
    plural = word.endswith(("as", "es", "os"))
    stem = re.sub(r"ones$", "ón", word).removesuffix("s")
    return plural, "f" if _FEMININE_ENDING.search(stem) else "m"
