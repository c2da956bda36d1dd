"""Turns a request into casts: the ways to write about it, the most faithful first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.compose.cast import PHRASE, SAID, TOPIC, Cast
from engine.compose.casting import in_mood, scene_cast, shared_cast
from engine.compose.craft import Noun, craft
from engine.compose.dedications import dedications
from engine.compose.matching import Match, neighbours
from engine.compose.mentions import character_nouns, listed_noun, nominal, own_noun
from engine.compose.request import Request
from engine.compose.salience import subjects
from engine.compose.scenes import EVENT, STORY, Entry, Scene, library
from engine.compose.typed import suggestions
from engine.distress import refuse_distress
from engine.errors import EngineError, Problem
from engine.offensive import is_abusive, names_group
from engine.pack import Pack
from engine.text import fold, plain

_LAST_RESORT = 1.2
_REWORDED, _OTHER_NAME = 0.4, 0.3
_AFTER_QUOTE = 0.5
_ALIKE, _AKIN = 0.7, 0.3  # similarities at which a listed topic lends its scene, or only its kind


@lru_cache(maxsize=256)
def read_topic(text: str, pack: Pack) -> list[Cast]:
    request = Request(text, pack)
    casts: list[Cast] = []
    if request.words:
        refuse_abuse(request)
        casts = list(dedications(request)) or list(_casts(request))
    if not casts:
        offered = suggestions(" ".join(request.said), pack)
        message = f"I do not know that topic. Try: {', '.join(offered)}."
        raise EngineError(Problem.UNKNOWN_TOPIC, message, suggestions=offered)
    return sorted(dict.fromkeys(casts), key=lambda cast: -cast.fidelity)


def refuse_abuse(request: Request) -> None:
    said = [form for word in request.all_words for form in (word.text, plain(word.typed))]
    refuse_distress(" ".join(word.typed for word in request.all_words), request.pack.language)
    said.append(
        "".join(word.typed for word in request.all_words if len(word.typed) == 1)
    )  # s p e l l e d out
    if is_abusive(said, request.pack.language, request.person is not None):
        raise EngineError(Problem.ABUSIVE_TOPIC, "I would rather not write about that.")


def _casts(request: Request) -> Iterator[Cast]:
    content, matches = set(request.content), subjects(request)
    whole = next((match for match in matches if match.situation or match.places >= content), None)
    if whole and whole.situation and whole.entries[0].scene.kind in (EVENT, STORY):
        yield from _situation(request, whole.entries[0].scene)
        return
    if whole:
        yield from _listed(request, whole, 1.0)
        return
    if request.shape != "noun":
        yield from _event(request)
    elif request.head not in request.deathless and (
        not matches or not request.is_setting(request.head) or request.head in matches[0].places
    ):
        yield from _noun_phrase(request)
    for match, fidelity in zip(matches, (0.75, -0.5), strict=False):
        yield from _listed(request, match, fidelity)
    if not matches and len(content) > 1:
        rarest = min(
            request.content, key=lambda place: request.pack.vocabulary.frequency(request.said[place])
        )
        yield from _unlisted(request, rarest, [rarest], 0.2)


def _situation(request: Request, scene: Scene) -> Iterator[Cast]:
    """Its subject is the phrase's character, else the topic that the phrase names, else its first."""
    pack = request.pack
    topics = [entry for entry in library(pack.language).entries(scene) if entry.is_topic]
    stem = craft(pack.language).agreement.singular
    said = {stem(fold(word)) for word in request.said}
    named = [entry for entry in topics if said.issuperset(map(stem, fold(entry.bare).split()))]
    kin = request.lists["relations"] | request.lists["pets"]
    of_kin = not named and not kin.isdisjoint(topics[0].bare.split())
    # An event's topics name one thing, but a mother is no grandmother.
    chosen = named[:1] or (topics[:1] if of_kin else topics)
    nouns = [listed_noun(name, pack) for entry in chosen for name in (entry, *entry.other_names)]
    if scene.kind == STORY or of_kin:
        nouns = character_nouns(request) or nouns
    for place, noun in enumerate(nouns):
        fidelity = 1.0 - _OTHER_NAME * bool(place)
        yield scene_cast(request, scene, TOPIC, noun, fidelity)
        for text in craft(pack.language).agreement.rewordings(noun):
            yield scene_cast(request, scene, TOPIC, noun._replace(text=text), fidelity - _OTHER_NAME)
    yield from (replace(cast, fidelity=cast.fidelity - _OTHER_NAME) for cast in _event(request))


def _listed(request: Request, match: Match, fidelity: float) -> Iterator[Cast]:
    """The topic as its scene names it; for a cue, the person's words or the scene's first topic."""
    for entry in in_mood(match.entries, request) or match.entries[:1]:
        scene, worth = entry.scene, fidelity
        named = entry if entry.is_topic else library(request.pack.language).first_topic(scene)
        if named is None:
            continue
        noun = listed_noun(named, request.pack)
        if not entry.is_topic:
            worth -= 0.25 * (not match.situation)
            if fidelity == 1 and len(request.said) > 1 and request.shape != "noun":
                yield from _event(request)
            elif len(request.said) == 1 and (own := nominal(request, 0)):
                yield scene_cast(request, scene, TOPIC, own, 0.8, describes=False)
        elif match.start and request.said[match.start - 1] in request.lists["possessives"]:
            text = request.quote(range(match.start - 1, match.end))
            if text and text.lower().endswith(entry.bare):
                yield scene_cast(request, scene, TOPIC, noun._replace(text=text), worth)
                worth -= 0.15
        yield scene_cast(request, scene, TOPIC, noun, worth)
        yield from _reworded(request, named, noun, worth - _REWORDED)


def _reworded(request: Request, entry: Entry, noun: Noun, fidelity: float) -> Iterator[Cast]:
    """For a topic whose own length or rhythm fits few lines."""
    language, scene = request.pack.language, entry.scene
    for other in entry.other_names:
        yield scene_cast(request, scene, TOPIC, listed_noun(other, request.pack), fidelity + _REWORDED - 0.03)
    for text in craft(language).agreement.rewordings(noun):
        yield scene_cast(request, scene, TOPIC, noun._replace(text=text), fidelity)
    others = [e for e in library(language).entries(scene) if e.is_topic and e.bare != entry.bare]
    if scene.kind == EVENT:  # all its topics name the same thing
        alternatives = [(other, fidelity + 0.1) for other in others]
    elif " " in entry.bare:
        yield scene_cast(request, scene, PHRASE, noun, fidelity)
        # Its head alone; or, only when nothing else fits, the scene's general name for such things.
        head = entry.bare.split()[0 if craft(language).head_first else -1]
        general = [other for other in others if other.text.islower() and len(other.bare) < len(entry.bare)]
        alternatives = [(other, fidelity - 0.1) for other in others if other.bare == head]
        alternatives += [(other, fidelity - _LAST_RESORT) for other in general[:1]]
    else:
        return
    for other, worth in alternatives:
        yield scene_cast(request, scene, TOPIC, listed_noun(other, request.pack), worth)


def _noun_phrase(request: Request) -> Iterator[Cast]:
    match = next((match for match in subjects(request) if request.head in match.places), None)
    spans = dict.fromkeys((range(len(request.said)), range(request.core.stop)))
    for span, fidelity in zip(spans, (1.0, 0.7), strict=False):
        if match is None:
            yield from _unlisted(request, request.head, span, fidelity)
            continue
        for entry in in_mood(match.entries, request) or match.entries[:1]:
            if noun := own_noun(request, request.head, span, entry if entry.is_topic else None):
                for role in (TOPIC, PHRASE):
                    yield scene_cast(request, entry.scene, role, noun, fidelity, entry.is_topic)


def _event(request: Request) -> Iterator[Cast]:
    """Something done or said: the person's own words, then what follows from them."""
    found = ((match, entry) for match in subjects(request) for entry in in_mood(match.entries, request))
    match, entry = next(found, (None, None))
    for span, fidelity in request.excerpts():
        text = request.quote(span)
        if text is None or (match and not match.places <= set(span)):
            continue
        for role in (SAID,) if request.shape == "clause" else (TOPIC, PHRASE):
            if match and entry:
                same = match.situation or (entry.is_topic and match.start == span.start)
                cast = scene_cast(request, entry.scene, role, Noun(text), fidelity, same and role != SAID)
            else:
                mood = request.mood or ("glad" if request.has("delight") else "awe")
                cast = shared_cast(request, "activity", mood, role, Noun(text), fidelity)
            # The person's own words already tie the couplet to its topic.
            sources = (
                source._replace(closeness=max(source.closeness, _AFTER_QUOTE)) for source in cast.sources
            )
            yield replace(cast, sources=tuple(sources))


def _unlisted(request: Request, head: int, span: Sequence[int], fidelity: float) -> Iterator[Cast]:
    near = [(entry, s) for entry, s in neighbours(request.said[head], request.pack) if s >= _AKIN]
    # Stock phrases have nothing fit to say of a people, a stray letter or a "yes".
    word = request.said[head]
    unfit = (
        len(word) < 3 or word in request.lists["interjections"] or names_group(word, request.pack.language)
    )
    noun = own_noun(request, head, span) if near and not unfit else None
    if noun is None:
        return
    kinds = [(entry.scene.kind, similarity) for entry, similarity in near]
    kind = max(kinds, key=lambda vote: sum(weight**3 for other, weight in kinds if other == vote[0]))[0]
    moods = [entry.scene.mood for entry, _ in near]
    # Cheer or a joke about a word that is only half understood could hurt: in doubt, stay calm.
    grave = moods.count("sad") > 2 or request.has("illness") or request.grieves
    mood = "sad" if grave else next((mood for mood in moods if moods.count(mood) > 5), "awe")
    noun = noun._replace(person=kind == "person")
    if near[0][1] >= _ALIKE and (near[0][0].scene.mood == "sad" or not grave):
        yield scene_cast(request, near[0][0].scene, TOPIC, noun, fidelity)
    yield shared_cast(request, kind, request.mood or mood, TOPIC, noun, fidelity - 0.1)
