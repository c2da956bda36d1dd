"""Copies sentences of an operator's own text into a pack, for the paper's composer."""

import random
from collections.abc import Sequence
from pathlib import Path

from engine.build.corpus import Source
from engine.build.parsing import Token, parse, read_parse
from engine.build.stages import Stages
from engine.errors import EngineError, Problem
from engine.offensive import is_offensive
from engine.papers.sentences import SENTENCES_FILE, Sentence, Slot, written

_LEXICAL = ("NOUN", "VERB", "ADJ")
_WORDS = range(5, 11)
_FEWEST_LEXICAL = 3
_MOST_SENTENCES = 5000


def save_sentences(folder: Path, sources: Sequence[Source], stages: Stages) -> None:
    found = {
        sentence
        for source in sources
        for tokens in read_parse(parse(source, stages))
        if (sentence := frame(tokens))
        and not any(is_offensive(word, source.language) for word, _ in sentence)
    }
    if len({sentence[-1].tag for sentence in found}) == len(found):
        message = "The text has no two sentences of 5 to 10 words that end in words of the same inflection."
        raise EngineError(Problem.BAD_FILE, message, path=str(sources[0].path.parent))
    kept = random.Random(0).sample(sorted(found), min(len(found), _MOST_SENTENCES))
    (folder / SENTENCES_FILE).write_text("\n".join(map(written, kept)) + "\n", encoding="utf-8")


def frame(tokens: Sequence[Token]) -> Sentence | None:
    """A sentence of plain words, with enough lexical ones and one of them last."""
    words = [token for token in tokens if token.pos != "PUNCT"]
    if len(words) not in _WORDS or not all(word.text.isalpha() and word.pos != "PROPN" for word in words):
        return None
    sentence = tuple(
        Slot(word.text.lower(), f"{word.pos} {word.features}".strip() if word.pos in _LEXICAL else "")
        for word in words
    )
    return sentence if sentence[-1].tag and sum(bool(tag) for _, tag in sentence) >= _FEWEST_LEXICAL else None
