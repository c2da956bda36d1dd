"""Who a topic speaks of: a name, a relation, or both."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.compose.craft import craft
from engine.compose.scenes import library
from engine.compose.typed import Word, given_names
from engine.pack import Pack
from engine.pack.vocabulary import Flag, Vocabulary
from engine.text import fold

_UNSAYABLE = re.compile(r"[b-df-hj-np-tv-xz]{4}|^[b-df-hj-np-rtv-xz]{3}|^[^aeiouy]*$")


class Person(NamedTuple):
    calls: tuple[str, ...]  # ways to address them, the fullest first
    places: frozenset[int]  # the words that speak of them
    named: bool


def find_person(
    said: Sequence[Word], pack: Pack, on_occasion: bool, taken: set[int], owner: bool
) -> Person | None:
    """`taken` are the places of set phrases, which name nobody: "San Valentín".

    With `owner`, "la mamá de mi amiga" gives the friend.
    """
    lists = craft(pack.language).words
    free = (place for place in range(len(said)) if place not in taken)
    names = [place for place in free if _is_name(said, place, pack, on_occasion)]
    # In "Happy Nowruz, Leila" the unknown word is not the person.
    if (
        len(names) > 1
        and said[0].text in lists["cheers"]
        and fold(said[names[0]].text) not in given_names(pack.language)
    ):
        del names[0]
    start = next(iter(names), None)
    if start is None:
        step = -1 if owner and craft(pack.language).head_first else 1
        for place, word in list(enumerate(said))[::step]:
            relation = word.text if place in taken else word.text.removesuffix("'s")
            if relation in lists["relations"]:
                return Person((relation,), frozenset({place}), False)
        pet = next((place for place, word in enumerate(said) if word.text in lists["pets"]), 0)
        # In "thanks for feeding my cat" it is not the cat who is thanked.
        is_object = pet > 1 and any(
            r.pos == "VERB" and "Fin" not in r.features
            for r in pack.vocabulary.analyses(said[pet - 2].text)[:1]
        )
        if pet and on_occasion and not is_object and said[pet - 1].text in lists["possessives"]:
            return Person((f"{said[pet - 1].text} {said[pet].text}",), frozenset({pet - 1, pet}), False)
        return None

    end = start + 1
    while end < len(said) and end - start < 3 and _continues_name(said, end, pack):
        end += 1
    parts = [_spelled(word, pack) for word in said[start:end]]
    calls = [" ".join(parts), parts[0]]
    before = said[start - 1].text if start else ""
    if before in lists["titles"] and not _is_verb(said, start - 1, pack):
        title = f"{before.title()}." if len(before) <= 3 and before != "don" else before
        calls = [f"{title} {calls[0]}", f"{title} {parts[-1]}", *calls[1:]]
    introduced = len(calls) > 2 or before in lists["relations"] | lists["pets"]
    if before in lists["relations"] and before in lists["styled"]:
        calls.insert(0, f"{said[start - 1].typed} {parts[0]}")
    return Person(tuple(dict.fromkeys(calls)), frozenset(range(start - introduced, end)), True)


def _is_name(said: Sequence[Word], place: int, pack: Pack, on_occasion: bool) -> bool:
    word, lists, vocabulary = said[place], craft(pack.language).words, pack.vocabulary
    text = word.text.removesuffix("'s")
    before = said[place - 1].text if place else ""
    if (
        text
        in lists["relations"] | lists["titles"] | lists["repeatable"] | lists["sentence"] | lists["death"]
        or not text.isalpha()
    ):
        return False
    listed = bool(library(pack.language).find(text))
    introduced = before in lists["titles"] | lists["relations"] | lists["pets"] | lists["dedicating"]
    introduced |= before in lists["about"] and all(w.text in lists["preamble"] for w in said[:place])
    if fold(text) in given_names(pack.language):
        if not listed:
            return (
                word.typed[0].isupper()
                or introduced
                or not _is_common(text, vocabulary)
                or (on_occasion and place == len(said) - 1)
            )
        if word.called and word.capital:
            return True
        # "Rosa" and "Hope" are people only where a sentence treats them so.
        opens = place == 0 and word.typed.istitle() and len(said) > 1 and on_occasion
        closes = place == len(said) - 1 > 0 and on_occasion and before not in lists["breaks"]
        return (
            (opens or closes or word.capital)
            and before not in lists["determiners"]
            and (introduced or on_occasion)
        )
    # "Miss Patel" is someone; "I miss home" is not.
    titled = before in lists["titles"] and (word.typed[0].isupper() or not vocabulary.has(text, Flag.OPEN))
    if titled or (word.capital and introduced and before not in lists["dedicating"]):
        return True
    unusual = not listed and not vocabulary.has(text, Flag.OPEN) and vocabulary.frequency(text) < 4
    if len(said) == 1:
        # Alone, it is a name unless a dictionary knows it as a place or a thing, or nobody could say it.
        known = pack.definitions.of([text]).any()
        return unusual and word.typed.istitle() and not known and not _UNSAYABLE.search(text)
    placed = before in lists["determiners"] | lists["placing"]
    return unusual and not placed and (introduced or on_occasion) and word.typed[0].isupper()


def _is_verb(said: Sequence[Word], place: int, pack: Pack) -> bool:
    return (
        place > 0
        and said[place - 1].text in craft(pack.language).words["sentence"]
        and said[place].typed.islower()
    )


def _is_common(word: str, vocabulary: Vocabulary) -> bool:
    """A noun or a small word in lower case is itself; "lucía" is still a name."""
    readings = vocabulary.analyses(word)
    return vocabulary.has(word, Flag.OPEN) and bool(readings) and readings[0].pos not in ("VERB", "PROPN")


def _continues_name(said: Sequence[Word], place: int, pack: Pack) -> bool:
    word = said[place]
    if fold(word.typed) in given_names(pack.language) and not library(pack.language).find(word.text):
        return word.typed[0].isupper() == said[place - 1].typed[0].isupper()
    return len(word.text) > 1 and word.typed.istitle() and not pack.vocabulary.has(word.text, Flag.OPEN)


def _spelled(word: Word, pack: Pack) -> str:
    typed = word.typed.removesuffix("'s")
    if typed.isascii() and fold(typed) in given_names(pack.language):
        return given_names(pack.language)[fold(typed)]
    return typed.title() if typed.islower() or typed.isupper() else typed
