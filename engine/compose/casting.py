"""Gathers the scenes that supply a cast, in the request's mood."""

from collections.abc import Sequence

from engine.compose.cast import Cast, Given
from engine.compose.craft import Noun
from engine.compose.phrases import stems
from engine.compose.request import Request
from engine.compose.salience import subjects
from engine.compose.scenes import EVENT, STORY, Entry, Scene, Source, library

_MOST_SCENES = 2
_SECOND_SUBJECT = 0.8  # the closeness of the scene of another word in the topic


def suits(scene: Scene, request: Request) -> bool:
    return request.mood is None or scene.mood in (request.mood, "sad")


def in_mood(entries: Sequence[Entry], request: Request) -> list[Entry]:
    """A word's scenes: where it is a topic before where it is a cue, and the more typical first."""
    fitting = [entry for entry in entries if suits(entry.scene, request)]
    ranked = sorted([entry for entry in fitting if entry.is_topic] or fitting, key=lambda entry: entry.place)
    close = {entry.scene: entry for entry in reversed(ranked) if entry.place <= ranked[0].place + 2}
    return list(reversed(close.values()))[:_MOST_SCENES]


def scene_cast(
    request: Request, scene: Scene, role: str, noun: Noun, fidelity: float, describes: bool = True
) -> Cast:
    # A mishap with a dog may still be told from the dog's scene; dislike and sorrow may not.
    if not suits(scene, request) and (request.mood == "sad" or request.has("dislike")):
        return shared_cast(request, scene.kind, request.mood or scene.mood, role, noun, fidelity)
    sources = [Source(scene, 1.0, describes)]
    for match in subjects(request):
        alike = [entry.scene for entry in match.entries if entry.is_topic and entry.scene.mood == scene.mood]
        if alike and all(entry.scene is not scene for entry in match.entries):
            sources.append(Source(alike[0], _SECOND_SUBJECT, describes=False))
    kind = (EVENT if scene.kind == STORY else scene.kind) if describes else "activity"
    language = request.pack.language
    sources += library(language).shared(kind, scene.mood)
    given = (Given(role, noun.text),)
    details = stems(" ".join(request.keywords), language) - stems(noun.text, language)
    keywords = request.keywords
    return Cast(kind, scene.mood, scene.voice, tuple(sources), given, noun, fidelity, keywords, details)


def shared_cast(request: Request, kind: str, mood: str, role: str, noun: Noun, fidelity: float) -> Cast:
    sources = library(request.pack.language).shared(kind, mood)
    return Cast(kind, mood, "everyday", sources, (Given(role, noun.text),), noun, fidelity, request.keywords)
