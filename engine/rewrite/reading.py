"""Parses the last sentence of a line."""

import re
import threading
from dataclasses import replace

from engine.downloads import parser
from engine.pack import Pack
from engine.rewrite.draft import Line, Word
from engine.rewrite.grammar import grammar
from engine.sounds import audible
from engine.text import WORD, plain

_SENTENCE_BREAK = re.compile(r"(?:(?<!\b[A-Z][a-z])(?<!\bMrs)(?<!\b\w)[.!?…]+ |[¿¡])(?=\W*\w)")
# spaCy's memory zones belong to the model, so two threads may not be inside one.
_PARSING = threading.Lock()


def read_pair(first: str, second: str, pack: Pack) -> tuple[Line, Line]:
    one, other = (
        replace(_read_line(text, pack), lower=(first + second).islower()) for text in (first, second)
    )
    opening = other.words[0]
    goes_on = opening.pos in ("ADP", "SCONJ", "PART") or opening.relation == "mark"
    is_subject = not any(map(grammar(pack.language).is_finite, one.words)) and opening.pos in ("VERB", "AUX")
    is_unfinished = (
        not one.after.strip(" ,")
        and not other.before
        and (goes_on or is_subject or (not other.capital and one.capital))
    )
    runs_on = is_unfinished or one.after.startswith(":")
    return replace(one, beside=other.words, runs_on=runs_on), replace(other, beside=one.words)


def _read_line(text: str, pack: Pack) -> Line:
    start, end = _last_sentence(text)
    body, rules, vocabulary = text[start:end], grammar(pack.language), pack.vocabulary
    shouted = body.isupper() and len(body) > 3
    # Every step keeps the length, so that the parser's offsets hold for the typed text.
    tidied = "".join(_straight(letter, shouted) for letter in body)
    tidied = WORD.sub(lambda word: rules.respell(word[0], vocabulary), tidied)
    sentence = tidied[:1].upper()[:1] + tidied[1:] + (" ?" if "?" in text[end:] else " .")
    with _PARSING, (nlp := parser(pack.language)).memory_zone():
        document = nlp.make_doc(sentence)
        for token in document[1:]:
            token.is_sent_start = False
        parsed = list(nlp(document))[:-1]
        words = tuple(
            Word(
                text=body[token.idx : token.idx + len(token)],
                form=plain(token.text),
                lemma=token.lemma_ if token.lemma_ == "I" else plain(token.lemma_),
                pos=token.pos_,
                tag=f"{token.tag_} {token.morph}",
                relation=token.dep_,
                head=token.head.i if token.head.i < len(parsed) else token.i,
                place=token.i,
                glued=token.idx > 0 and sentence[token.idx - 1] != " ",
            )
            for token in parsed
        )
    return Line(text[:start], rules.retag(words, vocabulary), text[end:], body[:1].isupper(), shouted)


def _last_sentence(text: str) -> tuple[int, int]:
    """Its bounds, without the closing marks, emoji, links and mentions that nobody reads aloud."""
    chunks = list(re.finditer(r"\S+", text))
    last = next((chunk for chunk in reversed(chunks) if WORD.search(audible(chunk[0]))), chunks[-1])
    end = last.start() + max((word.end() for word in WORD.finditer(last[0])), default=len(last[0]))
    opening = max((found.end() for found in _SENTENCE_BREAK.finditer(text, 0, end)), default=0)
    first = re.compile(r"[\w@#<$]").search(text, opening, end)
    return first.start() if first else opening, end


def _straight(letter: str, lower: bool) -> str:
    changed = plain(letter) if lower or not letter.isalpha() else letter
    return changed if len(changed) == 1 else letter
