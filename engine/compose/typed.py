"""A topic's words as they were meant: emoji named, accents restored, small typos mended."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from engine.compose.craft import craft
from engine.compose.matching import is_accented_verb
from engine.compose.scenes import library
from engine.lang import Language
from engine.pack import Pack
from engine.pack.vocabulary import Flag
from engine.spelling import as_meant
from engine.text import WORD, fold, plain, straighten

_MENTION = re.compile(r"<[@#][!&]?\d+>|https?://\S+")
_CUSTOM_EMOJI = re.compile(r"<a?:(\w+):\d+>")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_CALL = re.compile(r",\s*\w+\W*$")
_COMMON = 2.6  # Zipf: a rarer word may be a typo that the web repeats


class Word(NamedTuple):
    text: str  # in lower case, mended
    typed: str
    capital: bool  # where a capital says something: not first, and not all in capitals
    called: bool  # it closes the text after a comma, as a person spoken to does

    @property
    def mended(self) -> bool:
        return fold(self.text) != fold(self.typed)

    @property
    def literal(self) -> str:
        """As typed, in lower case, with only its accents restored."""
        return self.typed.lower() if self.mended else self.text


@cache
def given_names(language: Language) -> dict[str, str]:
    return {fold(name): name for name in language.read("names.txt").split()}


def read_words(text: str, pack: Pack) -> list[Word]:
    text = _MENTION.sub(" ", text)
    typed = _split(_CUSTOM_EMOJI.sub(" ", text)) or _emoji_names(text, pack.language)
    telling = any(word[0].islower() for word in typed)
    calls = _CALL.search(text) is not None
    return [
        Word(
            _relation(typed, place, pack.language) or _mend(word, pack, len(typed) > 1),
            word,
            telling and place > 0 and word[0].isupper(),
            calls and place == len(typed) - 1,
        )
        for place, word in enumerate(typed)
    ]


def suggestions(word: str, pack: Pack) -> tuple[str, ...]:
    from rapidfuzz import fuzz, process

    topics = library(pack.language).topics
    near = process.extract(fold(word), topics, scorer=fuzz.ratio, limit=3, score_cutoff=60)
    typical = library(pack.language).sample_topics
    start = sum(map(ord, word))
    others = [typical[(start + step * 37) % len(typical)] for step in range(3)]
    return tuple(dict.fromkeys([topic for _, _, topic in near] + others))[:3]


def _split(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", straighten(text)))


def _emoji_names(text: str, language: Language) -> list[str]:
    for meaning, symbols in craft(language).emoji.items():
        if not set(symbols).isdisjoint(text):
            return meaning.split()
    import emoji

    emoji.config.load_language(language.code)
    found = (emoji.EMOJI_DATA[item["emoji"]].get(language.code, "") for item in emoji.emoji_list(text))
    name = next(found, "") or " ".join(_CUSTOM_EMOJI.findall(text)[:1])
    said, known = _split(name.replace("_", " ")), library(language)
    filler = craft(language).words["emoji"] | craft(language).words["repeatable"]
    # "Red heart" and "dog face" are about a heart and a dog.
    content = [word for word in said if word not in filler]
    if known.find(" ".join(said)):
        return said
    in_order = content if craft(language).head_first else content[::-1]
    return [word for word in in_order if known.find(word)][:1] or content


def _relation(typed: list[str], place: int, language: Language) -> str | None:
    """Without its accent, "mi papa" is still a father; "la papa" and "sopa de papa" are not."""
    lists = craft(language).words
    of_things = (lists["determiners"] | lists["breaks"]) - lists["possessives"] - lists["dedicating"]
    if place == 0 or plain(typed[place - 1]) in of_things:
        return None
    return _relations(language).get(plain(typed[place]))


@cache
def _relations(language: Language) -> dict[str, str]:
    return {fold(kin): kin for kin in sorted(craft(language).words["relations"], reverse=True)}


def _mend(typed: str, pack: Pack, in_phrase: bool) -> str:
    word, vocabulary, known = plain(typed), pack.vocabulary, library(pack.language)
    if not word.isalpha() or fold(word) in given_names(pack.language):
        return word
    if is_accented_verb(word, vocabulary):
        return word
    entries = known.find(word) or known.find(word, occasions=True)
    if listed := next((entry.bare for entry in entries if fold(entry.bare) == fold(word)), None):
        return word if word in craft(pack.language).words["repeatable"] else listed
    if vocabulary.frequency(word) > 4.5:
        return word
    word = as_meant(word, vocabulary)
    if vocabulary.frequency(word) >= _COMMON or vocabulary.has(word, Flag.OPEN | Flag.NAME):
        return word
    if entries:
        return entries[0].bare
    if in_phrase and (known.is_cue_word(word) or _has_known_stem(word, pack)):
        return word
    respelled = (word.replace(*change) for change in craft(pack.language).chat_spellings.items())
    for other in (_STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word), *respelled):
        if other != word and (known.find(other) or vocabulary.has(other, Flag.OPEN)):
            return other
    return _nearest_spelling(word, pack, may_be_name=typed.istitle()) or word


def _has_known_stem(word: str, pack: Pack) -> bool:
    tools = craft(pack.language)
    stem = tools.inflection.sub("", word)
    return stem != word and any(pack.vocabulary.has(stem + end, Flag.OPEN) for end in tools.stem_endings)


def _nearest_spelling(word: str, pack: Pack, may_be_name: bool) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(word) < 4:
        return None
    vocabulary, topics = pack.vocabulary, library(pack.language).topics
    near = [key for _, _, key in process.extract(fold(word), topics, scorer=OSA.distance, score_cutoff=1)]
    near = [topic for topic in near if _starts_alike(word, topic)]
    if may_be_name:
        near = near if len(word) > 5 else []
    elif not near:
        found = process.extract(word, vocabulary.words, scorer=OSA.distance, score_cutoff=1, limit=20)
        near = [other for other, _, _ in found if vocabulary.has(other, Flag.OPEN)]
    if not near and not may_be_name and len(word) > 6:
        near = [key for _, _, key in process.extract(fold(word), topics, scorer=OSA.distance, score_cutoff=2)]
    alike = (other for other in near if _starts_alike(word, other))
    return max(alike, key=vocabulary.frequency, default=None)


def _starts_alike(typed: str, other: str) -> bool:
    """A first letter gets dropped or swapped, but is seldom wrong: "vlogging" is not "clogging"."""
    return fold(typed)[0] in fold(other)[:2]
