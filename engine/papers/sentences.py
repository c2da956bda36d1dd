"""The tagged sentences whose frames the paper's composer fills.

A file has one sentence a line. A lexical word carries its tag: "the moon[NOUN Number=Sing]".
"""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from engine.pack import Pack

SENTENCES_FILE = "sentences.txt"
_TOKEN = re.compile(r"([^\s\[]+)(?:\[([^\]]*)\])?")


class Slot(NamedTuple):
    word: str
    tag: str  # part of speech and features; empty for a word that stays


Sentence = tuple[Slot, ...]


def written(sentence: Sentence) -> str:
    return " ".join(f"{word}[{tag}]" if tag else word for word, tag in sentence)


@cache
def sentence_sets(pack: Pack) -> list[list[Sentence]]:
    """Sentences grouped by their last word's inflection: the pack's own, or else the language's."""
    has_own = (pack.folder / SENTENCES_FILE).exists()
    lines = pack.strings("sentences") if has_own else pack.language.read(SENTENCES_FILE).splitlines()
    groups = defaultdict(list)
    for line in lines:
        if sentence := tuple(Slot(*token) for token in _TOKEN.findall(line)):
            groups[sentence[-1].tag].append(sentence)
    return [group for tag, group in groups.items() if tag and len(group) > 1]
