"""The likely sound of a word that no dictionary lists, by analogy with those that end like it."""

import re
from collections import Counter

from engine.lang.en import cmu
from engine.lang.en.cmu import Phones

_VOWELS = re.compile(r"(?:(?<!q)u|[aeio]|(?<=.)y(?![aeiou]))+")
_ENOUGH_VOTERS = 60
_GRAPHEMES = {
    **{"tch": "CH", "igh": "AY", "ch": "CH", "sh": "SH", "th": "TH", "ph": "F", "wh": "W", "ck": "K"},
    **{"ng": "NG", "qu": "K W", "kn": "N", "wr": "R", "x": "K S", "c": "K", "q": "K", "j": "JH", "h": "HH"},
    **{"ee": "IY", "ea": "IY", "ie": "IY", "ei": "EY", "ai": "EY", "ay": "EY", "ey": "EY", "oo": "UW"},
    **{"oa": "OW", "ou": "AW", "ow": "OW", "oi": "OY", "oy": "OY", "au": "AO", "aw": "AO", "ew": "UW"},
    **{"ar": "AA R", "or": "AO R", "er": "ER", "ir": "ER", "ur": "ER"},
    **{"a": "AE", "e": "EH", "i": "IH", "o": "AA", "u": "AH"},
}
_GRAPHEME = re.compile("|".join(sorted(_GRAPHEMES, key=len, reverse=True)) + "|.")


def guess(word: str) -> Phones:
    """The longest ending that other words share lends its commonest sound; letter rules give the rest."""
    for vowels in _VOWELS.finditer(word):
        head, ending = word[: vowels.start()], word[vowels.start() :]
        votes = Counter(
            tail for other in cmu.ending_in(ending)[:_ENOUGH_VOTERS] if (tail := _tail(other, ending, head))
        )
        if votes:
            return _stressed(_by_letters(head), votes.most_common(1)[0][0])
    return _stressed(_by_letters(word), ())


def _tail(other: str, ending: str, head: str) -> Phones:
    """The sound of another word's ending, if the ending stands there as it does after this head."""
    other_head = other.removesuffix(ending)
    skipped = len(_VOWELS.findall(other_head))
    if other_head.endswith(tuple("aeiou")) or bool(skipped) != bool(_VOWELS.search(head)):
        return ()
    phones = cmu.listed(other)[0]
    places = cmu.vowel_places(phones)
    return phones[places[skipped] :] if skipped < len(places) else ()


def _by_letters(letters: str) -> Phones:
    letters = re.sub(r"([^aeiou])\1", r"\1", re.sub(r"c(?=[eiy])", "s", letters))
    letters = re.sub(r"(?<=[^aeiou])y(?![aeiou])", "i", letters)
    phones = " ".join(_GRAPHEMES.get(part, part.upper()) for part in _GRAPHEME.findall(letters)).split()
    return tuple(f"{phone}0" if phone[0] in "AEIOU" else phone for phone in phones)


def _stressed(head: Phones, tail: Phones) -> Phones:
    places = cmu.vowel_places(head)
    if not places or any(phone.endswith("1") for phone in tail):
        return head + tail
    place = places[0] if any(phone.endswith("2") for phone in tail) else places[-1]
    return (*head[:place], head[place][:-1] + "1", *head[place + 1 :], *tail)
