"""Casts that speak to someone: occasions, and dedications to a name."""

from collections.abc import Iterator

from engine.compose.cast import SAID, WHO, Cast, Given
from engine.compose.craft import Noun
from engine.compose.request import Request
from engine.compose.scenes import OCCASION, Scene, Source, library


def dedications(request: Request) -> Iterator[Cast]:
    person = request.person
    scene = _occasion(request)
    if scene is None:
        return
    known = library(request.pack.language)
    sources = [Source(scene, 1.0), *known.shared(OCCASION, scene.mood)[:1]]
    keywords = tuple(request.said[place] for place in request.content)

    def cast(given: tuple[Given, ...], fidelity: float) -> Cast:
        voice = "lyrical" if scene.mood == "sad" else scene.voice
        return Cast(OCCASION, scene.mood, voice, tuple(sources), given, Noun(""), fidelity, keywords)

    covered = {place for match in request.occasions for place in match.places} | (
        person.places if person else set()
    )
    everything = range(len(request.said))
    if not covered.issuperset(request.content):
        if _greets(request, scene):
            own = request.quote([place for place in everything if not person or place not in person.places])
            calls = (Given(WHO, person.calls[0]),) if person else ()
            if own and (
                not person
                or max(person.places) == everything[-1]
                and request.said[min(person.places) - 1] not in request.lists["repeatable"]
            ):
                yield cast((Given("greet", own), *calls), 1.1)
        elif request.shape == "clause" and (text := request.quote(everything)):
            yield cast((Given(SAID, text),), 1.1)
    if person:
        for place, call in enumerate(person.calls):
            yield cast((Given(WHO, call),), 1.0 - 0.05 * bool(place))
    else:
        yield cast((), 1.0)


def _greets(request: Request, scene: Scene) -> bool:
    return any(greeting.split()[0] == request.said[0] for greeting in scene.phrases.get("greet", ()))


def _occasion(request: Request) -> Scene | None:
    named, person = library(request.pack.language).named, request.person
    cued = [(match, entry.scene) for match in request.occasions for entry in match.entries]
    if request.has("death") and person:
        consoles = any(scene.name == "condolence" for _, scene in cued)
        owner = person.named and any(
            word in request.lists["relations"] | request.lists["pets"]
            for place, word in enumerate(request.said)
            if place not in person.places
        )
        return named["condolence" if consoles or owner else "mourning"]
    for match, scene in sorted(cued, key=lambda found: (-len(found[0].places), found[1].name in _VAGUE)):
        if request.mood == "sad" and scene.mood != "sad" and scene.name != "get-well":
            continue
        addressed = person is not None and not person.places <= match.places
        # Without anyone to address, an occasion that is also a topic is written about instead.
        topics = [other for other in request.matches if any(entry.is_topic for entry in other.entries)]
        is_topic = any(other.places >= match.places for other in topics)
        if addressed or (not is_topic and (len(match.places) > 1 or not topics or _greets(request, scene))):
            return scene
    return named["dedication"] if person and person.named else None


_VAGUE = ("dedication", "congratulations")
