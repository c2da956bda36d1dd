"""Checks a language's scenes: `python -m engine.compose.lint es`."""

import re
import sys
from collections import Counter
from collections.abc import Iterator

from engine.compose.craft import Noun, craft
from engine.compose.phrases import STAR, inflect, spell_out
from engine.compose.scenes import EVENT, OCCASION, STORY, Scene, library
from engine.lang import Language, language
from engine.offensive import is_offensive
from engine.results import STYLES
from engine.text import words

_TOPIC_KINDS = ("feeling", "place", "person", "animal", "food", "thing", "nature", "time", "activity", "idea")
KINDS = (*_TOPIC_KINDS, EVENT, STORY, OCCASION)
MOODS = ("glad", "gripe", "sad", "awe")
_ROLES = {"i", "then", "but", "ask", "act", "when"}
_TOPIC_ROLES = _ROLES | {"does", "is", "adj"}
_OCCASION_ROLES = _ROLES | {"greet", "you", "wish"}
_PHRASE = re.compile(r"[\w ,:'’«»-]*[\w'’»]")


def faults(language: Language) -> Iterator[tuple[Scene, str]]:
    known = library(language)
    names = Counter(scene.name for scene in known.scenes)
    for scene in known.scenes:
        if names[scene.name] > 1:
            yield scene, "the name is used twice"
        if scene.kind not in KINDS or scene.mood not in MOODS or scene.voice not in STYLES:
            yield scene, "unknown kind, mood or voice"
        if scene.mood == "sad" and scene.voice == "playful":
            yield scene, "a sad scene is never playful"
        if scene.kind != OCCASION and not scene.name.startswith("any-") and not known.first_topic(scene):
            yield scene, "no topics"
        for role, listed in scene.phrases.items():
            if role not in (_OCCASION_ROLES if scene.kind == OCCASION else _TOPIC_ROLES):
                yield scene, f"unknown role {role!r}"
            for written in listed:
                yield from (
                    (scene, f"{fault}: {written}") for fault in _phrase_faults(role, written, language)
                )


def _phrase_faults(role: str, written: str, language: Language) -> Iterator[str]:
    for text in spell_out(written.rstrip(STAR)):
        said = inflect(text, Noun(""), language)
        if not _PHRASE.fullmatch(said) or "  " in said:
            yield "stray sign or space"
        if any(is_offensive(word, language) for word in words(said)):
            yield "offensive word"
        if role == "does" and "*" not in text and craft(language).words["modals"].isdisjoint(words(said)):
            yield "no verb marked with *"


if __name__ == "__main__":
    checked = language(sys.argv[1])
    for faulty, fault in faults(checked):
        print(f"{faulty.name}: {fault}")
