"""Lines that might follow a person's first: from the book, from the scenes that it names, or any reaction."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.compose.casting import in_mood
from engine.compose.craft import craft
from engine.compose.mentions import listed_noun
from engine.compose.phrases import STAR, agrees, realise, spell_out
from engine.compose.request import Request
from engine.compose.salience import subjects
from engine.compose.scenes import Scene, library
from engine.lang import Language
from engine.sequel.book import MOODS, book
from engine.text import words

OWN, BORROWED, SCENE, REACTION = SOURCES = ("own", "borrowed", "scene", "reaction")


class Candidate(NamedTuple):
    text: str
    source: str
    mood: str
    about: tuple[str, ...] = ()  # the words that it presumes in the first line


def candidates(last: str, request: Request) -> Iterator[Candidate]:
    language = request.pack.language
    for row in book(language).rhyming_with(last):
        if row.after == last:
            yield Candidate(row.text, OWN, row.mood, row.cues)
        else:
            yield Candidate(row.text, BORROWED, row.mood, (row.after, *row.cues))
    key = craft(language).sounds.near_key(last)
    for match in subjects(request)[:2]:
        for entry in in_mood(match.entries, request):
            named = tuple(request.said[match.start : match.end])
            texts = _clauses(entry.scene, language).get(key, [])
            if match.start <= 1 and entry.is_topic and entry.bare == " ".join(named):
                # The line opens with a topic, so the next can say what else that topic does.
                noun, shape = listed_noun(entry, request.pack), craft(language).sequels["does"]
                does = (realise(written, noun, language) for written in entry.scene.phrases.get("does", ()))
                texts = texts + [shape.format(phrase.text) for phrases in does for phrase in phrases]
            yield from (Candidate(text, SCENE, entry.scene.mood, named) for text in texts)
    for mood in (*MOODS, "awe"):
        reactions = _clauses(library(language).named[f"any-{mood}"], language).get(key, [])
        yield from (Candidate(text, REACTION, mood) for text in reactions)


@lru_cache(maxsize=256)
def _clauses(scene: Scene, language: Language) -> dict[str, list[str]]:
    """A scene's free-standing clauses, by near rhyme."""
    tools, found = craft(language), defaultdict(list)
    for role, shape in tools.sequels.items():
        for written in scene.phrases.get(role, ()):
            if role != "does" and not agrees(written):
                for text in spell_out(shape.format(written.rstrip(STAR))):
                    found[tools.sounds.near_key(words(text)[-1])].append(text)
    return dict(found)
