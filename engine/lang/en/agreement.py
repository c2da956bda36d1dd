"""Number: of a topic, and of the words that agree with it."""

import re

from engine.compose.craft import Noun
from engine.pack.vocabulary import Vocabulary
from engine.text import words

_AFTER_HEAD = re.compile(r" (?:of|in|on|at|with|for|from|to|by|under|over|without|near|that) .*")
_NOT_PLURAL = ("ss", "us", "is", "ics", "news", "'s")
_PLURALS = frozenset(
    {"people", "children", "men", "women", "feet", "teeth", "mice", "geese", "cattle", "police"}
)
_MASS_ENDING = (
    "ing",
    "ness",
    "ism",
    "ity",
    "ics",
    "ogy",
    "phy",
    "ry",
    "ence",
    "ance",
    "tion",
    "ship",
    "hood",
)
# "I", and a parent or grandparent who is spoken to.
_CAPITALISED = re.compile(r"\bi\b|(?:(?<=dear )|(?<=, ))(?:m[ou]m|dad|grand(?:ma|pa|ad)|granny|nana)(?=[,!])")
_FORMS = {
    "be": ("is", "are"),
    "is": ("is", "are"),
    "have": ("has", "have"),
    "don't": ("doesn't", "don't"),
    "isn't": ("isn't", "aren't"),
    "haven't": ("hasn't", "haven't"),
    "itself": ("itself", "themselves"),
    "its": ("its", "their"),
    "it": ("it", "them"),
    "they": ("it", "they"),
}
_PERSONAL = {
    "its": {"m": "his", "f": "her", "": "their"},
    "it": {"m": "him", "f": "her", "": "them"},
    "they": {"m": "he", "f": "she", "": "they"},
    "itself": {"m": "himself", "f": "herself", "": "themselves"},
}


def noun(text: str, vocabulary: Vocabulary) -> Noun:
    said, core = words(text), words(_AFTER_HEAD.sub("", text))
    if len(said) > 1 and opens_activity(said[0], said[1], vocabulary):
        return Noun(text)
    if said[0] in ("a", "an", "this", "that") and " and " not in text:
        return Noun(text)
    if re.search(r"[A-Z]{2}s$", text):  # GIFs
        return Noun(text, True)
    is_name = text[0].isupper() and text.split()[-1][0].isupper()
    return Noun(text, " and " in text or (_is_plural(core[-1]) and not is_name))


def introduce(text: str, head: str, vocabulary: Vocabulary) -> str:
    return text if _is_plural(head) or head.endswith(_MASS_ENDING) else f"the {text}"


def rewordings(noun: Noun) -> list[str]:
    determiner, _, rest = noun.text.partition(" ")
    if determiner in ("the", "a", "an"):
        return [f"{'these' if noun.plural else 'this'} {rest}"] if rest.islower() else []
    return [f"{'those' if noun.plural else 'this'} {noun.text}"] if determiner.islower() and not rest else []


def nominalise(word: str, vocabulary: Vocabulary) -> str | None:
    readings = vocabulary.analyses(word)
    if not readings or any(
        reading.pos == "NOUN" and reading.seen * 4 > readings[0].seen for reading in readings
    ):
        return None
    if readings[0].pos == "VERB":
        return next(
            (form.word for form in vocabulary.forms(readings[0].lemma) if form.word.endswith("ing")), None
        )
    return f"being {word}" if readings[0].pos == "ADJ" else None


def opens_activity(word: str, following: str, vocabulary: Vocabulary) -> bool:
    """ "Eating apples" and "camping with friends" are activities; "wedding bells" are bells."""
    readings, after = vocabulary.analyses(word), vocabulary.analyses(following)
    if not word.endswith("ing") or not any(reading.pos == "VERB" for reading in readings):
        return False
    return readings[0].pos == "VERB" or (bool(after) and after[0].pos != "NOUN")


def singular(word: str) -> str:
    stem = re.sub(r"(?<=..)(ies|ie|ys)$", "y", word.removesuffix("'s"))
    return re.sub(r"(?<=..)(?:(?<=[sxzho])es?|(?<!s)s)$", "", stem)


def agree(word: str, mark: str, noun: Noun) -> str:
    if word in _PERSONAL and (noun.person or noun.gender) and not noun.plural:
        return _PERSONAL[word][noun.gender]
    if noun.infinitive:
        return word
    if word in _FORMS:
        return _FORMS[word][noun.plural]
    if noun.plural:
        return word
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if re.search(r"([sxz]|[cs]h|[^o]o)$", word) else "s")


def polish(line: str) -> str:
    return _CAPITALISED.sub(lambda word: word[0].capitalize(), line)


def _is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and not word.endswith(_NOT_PLURAL))
