"""Every way to say an English word, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.lang import language
from engine.lang.en import cmu
from engine.lang.en.cmu import Phones
from engine.lang.en.guess import guess
from engine.sounds import spell_number
from engine.text import fold

FACTS = language("en").table("sounds")
_BEFORE_VERB = frozenset(FACTS["before_verb"].split())
_BEFORE_NOUN = frozenset(FACTS["before_noun"].split())
_STRESS_SHIFTERS = frozenset(FACTS["stress_shifters"].split())
_LONGEST_WORD = 40

_LETTERS = re.compile("[a-z']+")
_NEVER_ENDS_IN_Z = re.compile("[aeiou].*[bdfgklmnprtvw]$")
_STRESS = re.compile("[12]")
_NUMBER = re.compile(r"(\d+)(st|nd|rd|th|'?s)?(?![a-z])|(\d+)|([a-z']+)")
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"o{3,}$", "o"),
        (r"(.)\1{2,}", r"\1\1"),  # cooool
        (r"(.)\1{2,}", r"\1"),  # looove
        (r"our", "or"),
        (r"re(?=s?$)", "er"),
        (r"is(?=e|ing|ation)", "iz"),
        (r"'(?=d$|st$|n|r)", "e"),  # lov'd, heav'n
        (r"'", ""),
        (r"ll", "l"),
        (r"cc$", "ck"),
        (r"z$", "s"),
    )
]
_SUFFIXES = {
    **{"'s": "Z", "s": "Z", "es": "Z", "'d": "D", "ed": "D", "'ll": "AH0 L", "'ve": "AH0 V", "'re": "ER0"},
    **{"ing": "IH0 NG", "er": "ER0", "est": "AH0 S T", "eth": "AH0 TH", "'st": "S T", "ly": "L IY0"},
    **{"ness": "N AH0 S", "less": "L AH0 S", "ful": "F AH0 L", "ment": "M AH0 N T", "ish": "IH0 SH"},
    **{"y": "IY0", "able": "AH0 B AH0 L"},
}
_PREFIXES = {
    "un": "AH0 N",
    "re": "R IY0",
    "dis": "D IH0 S",
    "mis": "M IH0 S",
    "be": "B IH0",
    "en": "EH0 N",
    "a": "AH0",
}
_HISSING = frozenset({"S", "Z", "SH", "ZH", "CH", "JH"})
_VOICELESS = frozenset({"P", "T", "K", "F", "TH", "S", "SH", "CH"})


@lru_cache(maxsize=1 << 16)
def pronunciations(word: str) -> tuple[Phones, ...]:
    """Of a lower-case word, said with a stress. There are none for a word in another script."""
    word = fold(word)
    if len(word) > _LONGEST_WORD:
        return ()
    if not _LETTERS.fullmatch(word):
        said = [pronunciations(part)[:1] for part in _read_aloud(word)]
        return (tuple(phone for part in said for phones in part for phone in phones),) if any(said) else ()
    if found := _known(word) or next(_derived(word), []):
        return tuple(found)
    letters = re.sub(r"(.)\1{2,}", r"\1\1", word.replace("'", ""))
    if cmu.vowel_places(guessed := guess(letters)):
        return (guessed,)
    spelled = tuple(phone for letter in letters for phone in cmu.listed(f"{letter}.")[0])
    return (spelled,) if spelled else ()


def in_context(words: Sequence[str]) -> tuple[Phones, ...]:
    """Of the last word, keeping only the verb's or the noun's when the word before tells which it is."""
    word, found = words[-1], pronunciations(words[-1])
    before = words[-2] if len(words) > 1 else ""
    role = "verb" if before in _BEFORE_VERB else "noun" if before in _BEFORE_NOUN else ""
    if role and word in FACTS["heteronyms"]:
        return _parse(FACTS["heteronyms"][word][role])
    if role and word.removesuffix("s") in _STRESS_SHIFTERS:
        return tuple(p for p in found if p[cmu.vowel_places(p)[0]].endswith("1") == (role == "noun")) or found
    return found


def _read_aloud(word: str) -> Iterator[str]:
    for number, suffix, digits, letters in _NUMBER.findall(word):
        if letters:
            yield letters
            continue
        is_year = len(number) == 4 and "1100" <= number < "2100"
        style = "ordinal" if len(suffix) == 2 and suffix != "'s" else "year" if is_year else "cardinal"
        *said, last = spell_number(number or digits, "en", style)
        yield from (*said, f"{last}'s" if suffix in ("s", "'s") else last)


def _parse(entry: str) -> tuple[Phones, ...]:
    return tuple(tuple(variant.split()) for variant in entry.split(","))


def _known(word: str) -> list[Phones]:
    if entry := FACTS["words"].get(word):
        return list(_parse(entry))
    if roles := FACTS["heteronyms"].get(word):
        return list(dict.fromkeys(_parse(",".join(roles.values()))))
    found = [phones if cmu.vowel_places(phones) else ("AH1", *phones) for phones in cmu.listed(word)]  # shh
    if len(word) <= 3 and found:  # not "U.S." for "us"
        found = [p for p in found if len(cmu.vowel_places(p)) <= len(cmu.vowel_places(found[0]))]
    if _NEVER_ENDS_IN_Z.search(word):  # a few singulars are listed with a plural's sound
        found = [phones[:-1] if phones[-1] == "Z" else phones for phones in found]
    if word.endswith("in") and re.search("[aeiouy].*in$", word):  # "lovin" too is listed as a surname
        found += [(*phones[:-1], "N") for phones in cmu.listed(f"{word}g")]
    stressed = [phones for phones in found if _STRESS.search("".join(phones))]
    return stressed or [tuple(phone.replace("0", "1") for phone in phones) for phones in found]


def _derived(word: str, depth: int = 2) -> Iterator[list[Phones]]:
    """From a listed word, through another spelling, an affix or a compound."""
    for pattern, replacement in _RESPELLINGS:
        if (respelled := pattern.sub(replacement, word)) != word and (found := _known(respelled)):
            yield found
    for suffix, sound in (*_SUFFIXES.items(), ("in", "IH0 N")):
        for stem in _stems(word, suffix):
            if found := _known(stem) or (next(_derived(stem, depth - 1), []) if depth > 1 else []):
                yield [phones + _suffix_after(phones[-1], sound) for phones in found]
    for prefix, sound in _PREFIXES.items():
        if word.startswith(prefix) and len(word) - len(prefix) > 3 and (found := _known(word[len(prefix) :])):
            yield [(*sound.split(), *phones) for phones in found]
    for cut in range(3, len(word) - 3):
        if (found := _known(word[cut:])) and (first := _known(word[:cut])):
            yield [(*first[0], *(phone.replace("1", "2") for phone in phones)) for phones in found]


def _stems(word: str, suffix: str) -> list[str]:
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < 3:
        return []
    if stem.endswith("i"):
        return [stem[:-1] + "y", stem]
    if suffix[0] not in "aeiy" and suffix != "'d":
        return [stem]
    if stem[-1] == stem[-2]:
        return [stem, stem[:-1]]
    return (
        [stem + "e", stem] if re.search("[^aeiou][aeiou][^aeiouwxy]$|[cgsuvz]$", stem) else [stem, stem + "e"]
    )


def _suffix_after(last: str, sound: str) -> Phones:
    if sound == "Z":
        return ("IH0", "Z") if last in _HISSING else ("S",) if last in _VOICELESS else ("Z",)
    if sound == "D":
        return ("IH0", "D") if last in ("T", "D") else ("T",) if last in _VOICELESS else ("D",)
    return tuple(sound.split())
