"""Written phrases made ready for a line: alternatives expanded, agreement applied, syllables measured."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.compose.craft import Beat, Noun, craft
from engine.lang import Language
from engine.text import fold, words

_ALTERNATIVES = re.compile(r"\(([^()]*)\)")
_INNER_SLOT = re.compile(r"\([^()]*\w[^()]*/[^()]*\w[^()]*\)")
_MARKED = re.compile(r"([^\s*@~]+)([*@~])")
_ONE_VERB = re.compile(r"\w+\*[^*]*")
_STEM_LETTERS = 5
STAR = "!"
TIME = "<time>"


class Phrase(NamedTuple):
    text: str
    beat: Beat
    last: str
    stems: frozenset[str]  # what may not be said twice in a couplet
    refers: bool  # it agrees with the topic, so the topic has to come first
    has_slot: bool = False  # some of its words were chosen among alternatives
    stars: int = 0
    hedged: bool = False  # it opens with "will" or "can", mostly for the metre's sake


def spell_out(written: str) -> Iterator[str]:
    pieces = _ALTERNATIVES.split(written)
    choices = [piece.split("/") if place % 2 else [piece] for place, piece in enumerate(pieces)]
    return map("".join, product(*choices))


@lru_cache(maxsize=1 << 12)
def realise_fixed(written: str, noun: Noun, language: Language) -> list[Phrase]:
    """The wordings of a template's own text."""
    found = (measure(inflect(text, noun, language), language) for text in spell_out(written))
    return [phrase for phrase in found if phrase]


def agrees(written: str) -> bool:
    return _MARKED.search(written) is not None


def inflect(text: str, noun: Noun, language: Language) -> str:
    agree = craft(language).agreement.agree
    return _MARKED.sub(lambda marked: agree(marked[1], marked[2], noun), text)


@lru_cache(maxsize=1 << 14)
def realise(written: str, noun: Noun, language: Language) -> list[Phrase]:
    stars, written = written.count(STAR), written.rstrip(STAR)
    refers = agrees(written)
    # Only a phrase that opens with its one verb can follow an auxiliary.
    texts = (text for text in spell_out(written) if not noun.infinitive or _ONE_VERB.fullmatch(text))
    found = (measure(inflect(text, noun, language) if refers else text, language, refers) for text in texts)
    has_slot = _INNER_SLOT.search(written) is not None
    hedges = craft(language).words["hedges"]
    return [
        phrase._replace(has_slot=has_slot, stars=stars, hedged=phrase.text.partition(" ")[0] in hedges)
        for phrase in found
        if phrase and phrase.last
    ]


@lru_cache(maxsize=1 << 15)
def measure(text: str, language: Language, refers: bool = False) -> Phrase | None:
    """None when the text cannot be counted beyond doubt."""
    said = words(text)
    beat: Beat | None = Beat()
    stems: set[str] = set()
    for word in said:
        word_beat, word_stems = _word(word, language)
        beat = join(beat, word_beat, language)
        stems.update(word_stems)
    return Phrase(text, beat, said[-1] if said else "", frozenset(stems), refers) if beat else None


def stems(text: str, language: Language) -> frozenset[str]:
    return frozenset(stem for word in words(text) for stem in _word(word, language)[1]) - {TIME}


def join(left: Beat | None, right: Beat | None, language: Language) -> Beat | None:
    if left is None or right is None:
        return None
    if not left.pattern or not right.pattern:
        return left if left.pattern else right
    return craft(language).prosody.join(left, right)


@lru_cache(maxsize=1 << 15)
def _word(word: str, language: Language) -> tuple[Beat | None, tuple[str, ...]]:
    tools = craft(language)
    stems = (
        [] if word in tools.words["repeatable"] else [tools.agreement.singular(fold(word))[:_STEM_LETTERS]]
    )
    # Two different times ("at dawn", "every night") would contradict each other.
    return tools.prosody.beat(word), (*stems, *[TIME] * (word in tools.words["times"]))
