"""Text as people type it, reduced to what the engine reads."""

import re
import unicodedata
from functools import lru_cache

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_TOKEN = re.compile(WORD.pattern + r"|[,.;:?!]")
_APOSTROPHES = str.maketrans("’‘ʼ´`", "'''''")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(text: str) -> str:
    """One composed line with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def straighten(text: str) -> str:
    return text.translate(_APOSTROPHES)


def plain(text: str) -> str:
    """Lower case with straight apostrophes: the spelling that packs use."""
    return straighten(text).lower()


@lru_cache(maxsize=1 << 14)
def fold(text: str) -> str:
    """Without case or accents, to match what was typed in a hurry."""
    return (
        text.lower()
        if text.isascii() and "`" not in text
        else _ACCENTS.sub("", unicodedata.normalize("NFKD", plain(text)))
    )


def sections(text: str) -> list[tuple[str, str]]:
    """The header and body of each part of a data file that opens with a line `== header`."""
    return [block.partition("\n")[::2] for block in f"\n{text}".split("\n== ")[1:]]


def words(text: str) -> list[str]:
    return WORD.findall(plain(text))


def tokens(text: str) -> list[str]:
    """Words and pauses as the n-gram model sees them: every pause is "," or "."."""
    return [_PAUSES.get(token, token) for token in _TOKEN.findall(plain(text))]


_PAUSES = {";": ",", ":": ",", "?": ".", "!": "."}
