"""The part of an English word that rhymes, and how alike two such parts sound."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.lang.en.cmu import Phones, vowel_places

# Differences in the dictionary that no ear minds, each after a sign that is quick to look for.
_LEVELLED = [
    (sign, re.compile(pattern), replacement)
    for sign, pattern, replacement in (
        ("2", r"(1(?: [A-Z]+)*) (OW|IY)2(?=(?: [ZD])?$)", r"\1 \g<2>0"),  # tomorrow
        ("2 NG", r"(1.*) IH2 NG$", r"\1 IH0 NG"),
        ("IH0", r"IH0", "AH0"),
        (" R", r"IY([12]) R", r"IH\1 R"),
        (" R", r"(AY|AW)([12]) R\b(?! [A-Z]+[12])", r"\1\2 ER0"),
        ("ER0 ", r"ER0 (?=[A-Z]+[12])", "AH0 R "),
        ("N T S", r"N T S", "N S"),
        ("M P T", r"M P T", "M T"),
        ("HH W", r"HH W", "W"),
    )
]
_ONSET = re.compile(
    r"(?:(?:S )?[PTK] [RWY]|(?:S )?[PK] L|[BGF] [LRY]|(?:D|TH|SH) R"
    r"|[DGS] W|S [PTKLMN]|(?:M|V|HH) Y|(?!NG)\b[A-Z]+)$"
)
_FAMILIES = ("P T K B D G", "M N NG", "F TH S SH V DH Z ZH CH JH")  # stops, nasals, fricatives
_MANNERS = {phone: family[0] for family in _FAMILIES for phone in family.split()}
_NEIGHBOURS = ("IY IH", "IH EH", "EH EY", "EH AE", "AA AO", "AA AH", "AO OW", "UH UW", "UH AH")


def _pairs(groups: tuple[str, ...]) -> frozenset[tuple[str, str]]:
    return frozenset((one, other) for group in groups for one in group.split() for other in group.split())


_KIN, _CLOSE_VOWELS = _pairs(_FAMILIES), _pairs(_NEIGHBOURS)


class Ending(NamedTuple):
    onset: str
    vowel: str
    rest: Phones
    syllables: int
    beat: float  # 1 on a stress; less on a last syllable that only the metre lifts

    @property
    def key(self) -> str:
        return " ".join((self.vowel, *self.rest))

    @property
    def outline(self) -> str:
        """The vowels, and the manner of the first consonant: "time" and "mind" share one."""
        manner = _MANNERS.get(self.rest[0], self.rest[0]) if self.rest else ""
        return " ".join((self.vowel, manner, *(self.rest[place] for place in vowel_places(self.rest))))


@lru_cache(maxsize=1 << 16)
def endings(phones: Phones) -> tuple[Ending, ...]:
    """From the last stress, then from an earlier main stress, then from an unstressed last syllable."""
    text = " ".join(phones)
    for sign, pattern, replacement in _LEVELLED:
        if sign in text:
            text = pattern.sub(replacement, text)
    phones = tuple(text.split())
    places = vowel_places(phones)
    stressed = [place for place in places if phones[place][-1] != "0"] or places
    main = [place for place in stressed if phones[place][-1] == "1"]
    beats = dict.fromkeys([stressed[-1], *main[-1:]], 1.0)
    beats.setdefault(places[-1], 0.8 if len(places) > 1 and places[-2] != stressed[-1] else 0.45)
    return tuple([_ending(phones, places, place, beat) for place, beat in beats.items()])


def _ending(phones: Phones, places: list[int], place: int, beat: float) -> Ending:
    count = places.index(place)
    onset = _opening(phones[places[count - 1] + 1 : place]) if count else " ".join(phones[:place])
    return Ending(onset, phones[place][:-1], _unstressed(phones[place + 1 :]), len(places) - count, beat)


@lru_cache(maxsize=1 << 12)
def _opening(consonants: Phones) -> str:
    """Those that open a syllable: the others close the one before."""
    return cluster[0] if (cluster := _ONSET.search(" ".join(consonants))) else ""


@lru_cache(maxsize=1 << 14)
def _unstressed(phones: Phones) -> Phones:
    return tuple(phone.replace("1", "0").replace("2", "0") for phone in phones)


def likeness(one: Ending, other: Ending, spelled_alike: bool) -> float:
    """From 0 to 1, which is the same sounds from a stressed vowel on."""
    if one.syllables != other.syllables:
        return 0.0
    beat = one.beat * other.beat * (0.75 if max(one.beat, other.beat) < 1 else 1)
    if one.rest == other.rest:
        if one.vowel == other.vowel:
            return beat
        if not one.rest:
            return beat * (
                0.6
                if {one.vowel, other.vowel} == {"IY", "AY"} and beat < 1
                else 0.4
                if spelled_alike
                else 0.15
            )
        if beat < 1:  # an unstressed vowel is too faint to clash
            return beat * 0.7
        if spelled_alike:
            return 0.75
        return 0.62 if (one.vowel, other.vowel) in _CLOSE_VOWELS else 0.4
    consonants = _consonant_likeness(one.rest, other.rest)
    if one.vowel == other.vowel:
        return beat * consonants
    if _plain(one) == _plain(other):
        return beat * 0.5
    return beat * consonants * (0.7 if spelled_alike else 0.3) if consonants >= 0.7 else 0.0


def _plain(ending: Ending) -> Phones:
    return ("R", *ending.rest) if ending.vowel == "ER" else ending.rest


@lru_cache(maxsize=1 << 14)
def _consonant_likeness(one: Phones, other: Phones) -> float:
    """Of two different sequences: high when one consonant is swapped for its kin, or one is added."""
    if len(one) == len(other):
        swaps = [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
        if all(pair in _KIN for pair in swaps):
            return 0.7 if len(swaps) == 1 else 0.6
        return 0.4 if len(swaps) == 1 and not vowel_places(swaps[0]) else 0.15
    short, long = sorted((one, other), key=len)
    if any(long[:place] + long[place + 1 :] == short for place in range(len(long))):
        return 0.65 if short or long[0] in ("Z", "D") else 0.3
    return 0.15
