"""Casts that speak to someone: occasions, and dedications to a name."""

import re
from collections.abc import Iterator

from engine.compose.cast import GREETING, SAID, WHO, Cast, Given
from engine.compose.craft import Noun, craft
from engine.compose.matching import Match
from engine.compose.people import Person
from engine.compose.request import Request
from engine.compose.scenes import OCCASION, Scene, Source, library

_DEDICATION, _BIRTHDAY, _GET_WELL, _VIGIL = "dedication", "birthday", "get-well", "vigil"
_MOURNING, _CONDOLENCE, _YOUNG_BIRTHDAY = "mourning", "condolence", "young-birthday"
_HARD_NEWS = "hard-news"
_ADULT = 18
_AGE = re.compile(r"([2-9]|[1-9][0-9]|10[0-9])\D{0,2}")
_OWN_WORDS = 1.5  # the fidelity of a couplet that keeps more than the name and the occasion
_SHORT_NAME = 0.3
_ROMANTIC = ("i-love-you", "valentine")
_VAGUE = (_DEDICATION, "congratulations")


def dedications(request: Request) -> Iterator[Cast]:
    known = library(request.pack.language)
    if craft(request.pack.language).hard_news.search(" ".join(word.literal for word in request.all_words)):
        yield Cast(OCCASION, "sad", "lyrical", (Source(known.named[_HARD_NEWS], 1.0),), ())
        return
    scene = _occasion(request)
    if scene is None:
        return
    if scene.name == _BIRTHDAY and _is_young(request):
        scene = known.named[_YOUNG_BIRTHDAY]
    sources = (Source(scene, 1.0), *known.shared(OCCASION, scene.mood)[:1])
    voice = "lyrical" if scene.mood == "sad" else scene.voice
    for given, fidelity in _ways_to_address(request, scene):
        # A quoted line may end in any sound, so it needs the wide lists too.
        quoted = any(part.role in (SAID, GREETING) for part in given)
        wide = [source._replace(closeness=0.5) for source in known.shared(OCCASION, scene.mood) if quoted]
        yield Cast(
            OCCASION, scene.mood, voice, (*sources, *wide), given, Noun(""), fidelity, request.keywords
        )


def _ways_to_address(request: Request, scene: Scene) -> Iterator[tuple[tuple[Given, ...], float]]:
    person = request.person
    calls = [(Given(WHO, call),) for call in person.calls] if person else [()]
    theirs = person.places if person else frozenset()
    cued = {place for match in request.occasions for place in match.places}
    if scene.name in (_BIRTHDAY, _YOUNG_BIRTHDAY) and (age := _age(request)):
        yield (*calls[0], Given("when", craft(request.pack.language).at_age.format(age))), _OWN_WORDS
    elif not (cued | theirs).issuperset(request.content) or not person:
        # The request says more than the occasion does: try to keep its own words.
        rest = [place for place in range(len(request.said)) if place not in theirs]
        if _greets(request, scene):
            if (
                rest == list(range(len(rest)))
                and rest[-1] in set(request.content) - cued
                and (own := request.quote(rest))
            ):
                yield (Given(GREETING, own), *calls[0]), _OWN_WORDS
        elif request.shape == "clause" and (own := request.quote(range(len(request.said)))):
            yield (Given(SAID, own),), _OWN_WORDS
    for place, call in enumerate(calls):
        yield call, _SHORT_NAME if place else 1.0


def _age(request: Request) -> str | None:
    figures = [found[1] for word in request.said if (found := _AGE.fullmatch(word))]
    ages = figures + [word for word in request.said if word in request.lists["ages"]]
    return ages[0] if len(ages) == 1 else None


def _is_young(request: Request) -> bool:
    age = _age(request) or ""
    return int(age) < _ADULT if age.isdecimal() else age in request.lists["young"]


def _greets(request: Request, scene: Scene) -> bool:
    return any(greeting.split()[0] == request.said[0] for greeting in scene.phrases.get("greet", ()))


def _occasion(request: Request) -> Scene | None:
    named, person = library(request.pack.language).named, request.person
    cued = [(match, entry.scene) for match in request.occasions for entry in match.entries]
    # "For my boyfriend" announces no wedding, and nobody falls in love with their grandfather.
    cued = [(match, scene) for match, scene in cued if not (person and match.places <= person.places)]
    if not request.lists["partners"].issuperset(request.lists["relations"].intersection(request.said)):
        cued = [(match, _tribute(request) if scene.name in _ROMANTIC else scene) for match, scene in cued]
    if person and request.in_peril:
        return named[_VIGIL]
    if person and request.grieves:
        bereaved = _is_bereaved(request, person) or any(scene.name == _CONDOLENCE for _, scene in cued)
        return named[_CONDOLENCE if bereaved else _MOURNING]
    if person and request.has("illness") and not request.has("healthy"):
        return named[_GET_WELL]
    ageing = request.has("cheers") or (person and request.has("ageing"))
    if ageing and _age(request) and all(scene.name in _VAGUE for _, scene in cued):
        return named[_BIRTHDAY]
    topics = [match for match in request.matches if match.situation or any(e.is_topic for e in match.entries)]
    for match, scene in sorted(cued, key=lambda found: (found[1].name in _VAGUE, -len(found[0].places))):
        if _is_mistaken(request, match, scene):
            continue
        if person is not None and not person.places <= match.places:
            return _tribute(request) if scene.name == _DEDICATION else scene
        content = set(request.content)
        if not match.places >= content and any(other.places >= content for other in request.matches):
            continue
        # With nobody to address, an occasion that is also a topic is written about instead.
        is_topic = any(topic.places >= match.places for topic in topics)
        greets = len(request.said) > 1 and _greets(request, scene)
        if (greets and not any(topic.places > match.places for topic in topics)) or (
            not is_topic and (len(match.places) > 1 or not topics) and len(content - match.places) < 2
        ):
            return scene
    is_for = any(word.text in request.lists["addressing"] for word in request.all_words[: -len(request.said)])
    return (
        _tribute(request)
        if person and (person.named or (is_for and person.places >= set(request.content)))
        else None
    )


def _is_bereaved(request: Request, person: Person) -> bool:
    """In "Ana's dog died" and "Ana is at a funeral", Ana is the one who grieves."""
    others = [word for place, word in enumerate(request.said) if place not in person.places]
    kin = request.lists["relations"] | request.lists["pets"]
    attends = not request.lists["ceremonies"].isdisjoint(request.said[max(person.places) + 2 :])
    return attends or request.has("yours") or request.has("unborn") or not kin.isdisjoint(others)


def _is_mistaken(request: Request, match: Match, scene: Scene) -> bool:
    if request.mood == "sad":
        return scene.mood != "sad"
    if scene.name == _MOURNING:
        stray = len(match.places) == 1 < len(request.content)
        return not request.grieves and (request.mood == "gripe" or stray)
    # "My aunt turned up unannounced" is no birthday.
    unnamed = not (request.person and request.person.named)
    return unnamed and len(match.places) == 1 and any(other.situation for other in request.matches)


def _tribute(request: Request) -> Scene:
    tributes, theirs = craft(request.pack.language).tributes, request.person.places if request.person else ()
    said = (request.said[place] for place in theirs if place >= 0)
    name = next((tributes[word] for word in said if word in tributes), _DEDICATION)
    return library(request.pack.language).named[name]
