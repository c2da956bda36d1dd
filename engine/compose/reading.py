"""Turns a request into casts: the ways to write about it, the most faithful first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.compose.cast import PHRASE, SAID, TOPIC, Cast, Given
from engine.compose.craft import Noun, craft
from engine.compose.dedications import dedications
from engine.compose.matching import Match, neighbours
from engine.compose.request import Request
from engine.compose.scenes import Entry, Scene, Source, library
from engine.compose.typed import suggestions
from engine.errors import EngineError, Problem
from engine.offensive import is_abusive
from engine.pack import Pack
from engine.pack.vocabulary import Flag
from engine.text import plain

_MOST_SCENES = 2
_AFTER_QUOTE = 0.6
_ALIKE, _AKIN = 0.7, 0.3  # similarities at which a listed topic lends its scene, or only its kind


@lru_cache(maxsize=256)
def read_topic(text: str, pack: Pack) -> list[Cast]:
    request = Request(text, pack)
    casts: list[Cast] = []
    if request.words:
        refuse_abuse(request)
        casts = list(dedications(request))
        if not casts or casts[0].fidelity < 1:
            casts += Reader(request).casts()
    if not casts:
        offered = suggestions(" ".join(request.said), pack)
        message = f"I do not know that topic. Try: {', '.join(offered)}."
        raise EngineError(Problem.UNKNOWN_TOPIC, message, suggestions=offered)
    return sorted(dict.fromkeys(casts), key=lambda cast: -cast.fidelity)


def refuse_abuse(request: Request) -> None:
    said = [form for word in request.all_words for form in (word.text, plain(word.typed))]
    if is_abusive(said, request.pack.language, request.person is not None):
        raise EngineError(Problem.ABUSIVE_TOPIC, "I would rather not write about that.")


def _most_voted(votes: Sequence[tuple[str, float]]) -> str:
    return max(votes, key=lambda vote: sum(weight**3 for name, weight in votes if name == vote[0]))[0]


class Reader:
    def __init__(self, request: Request) -> None:
        self._request, self._pack = request, request.pack
        self._library = library(self._pack.language)
        self._agreement = craft(self._pack.language).agreement
        self._keywords = tuple(
            request.said[place] for place in sorted(request.content, key=request.head.__ne__)
        )

    def casts(self) -> Iterator[Cast]:
        request = self._request
        whole = next((match for match in request.matches if match.places >= set(request.content)), None)
        if whole:
            yield from self._listed(whole, 1.0)
            return
        if request.shape == "noun":
            yield from self._noun_phrase()
        else:
            yield from self._event()
        for match, fidelity in zip(sorted(request.matches, key=self._salience), (0.5, 0.2), strict=False):
            yield from self._listed(match, fidelity)
        if not request.matches and len(request.content) > 1:
            for place in sorted(
                request.content, key=lambda p: self._pack.vocabulary.frequency(request.said[p])
            ):
                yield from self._unlisted(place, [place], 0.2)

    def _listed(self, match: Match, fidelity: float) -> Iterator[Cast]:
        """The topic as its scene names it; for a cue, the person's word or the scene's first topic."""
        request = self._request
        entries = self._in_mood(match.entries)
        for entry in entries:
            named = entry if entry.is_topic else self._library.first_topic(entry.scene)
            if named is None:
                continue
            noun = self._noun(named)
            if (
                entry.is_topic
                and match.start
                and request.said[match.start - 1] in request.lists["possessives"]
            ):
                own = request.quote(range(match.start - 1, match.end))
                if own and own.lower().endswith(entry.bare):
                    yield self._cast(entry.scene, TOPIC, noun._replace(text=own), fidelity, match)
                    fidelity -= 0.15
            if not entry.is_topic and fidelity == 1:
                yield from self._cued(entry.scene, match)
            yield self._cast(entry.scene, TOPIC, noun, fidelity - 0.25 * (not entry.is_topic), match)
            yield from self._reworded(named, noun, fidelity - 0.4, match)
        if not entries and (topic := next((entry for entry in match.entries if entry.is_topic), None)):
            yield self._cast(topic.scene, TOPIC, self._noun(topic), fidelity - 0.1, match)

    def _reworded(self, entry: Entry, noun: Noun, fidelity: float, match: Match) -> Iterator[Cast]:
        """For a topic whose own length or rhythm fits few lines."""
        for text in self._agreement.rewordings(noun):
            yield self._cast(entry.scene, TOPIC, noun._replace(text=text), fidelity, match)
        if " " in entry.bare:
            yield self._cast(entry.scene, PHRASE, noun, fidelity, match)
            shorter = [
                other
                for other in self._library.entries(entry.scene)
                if other.is_topic and " " not in other.bare
            ]
            for other in sorted(shorter, key=lambda other: other.bare not in entry.bare)[:1]:
                yield self._cast(entry.scene, TOPIC, self._noun(other), fidelity - 0.2, match)

    def _cued(self, scene: Scene, match: Match) -> Iterator[Cast]:
        request = self._request
        if len(request.said) > 1 and request.shape != "noun":
            yield from self._event()
        elif len(request.said) == 1 and (noun := self._mention(0, [0], verbs_only=True)):
            yield self._cast(scene, TOPIC, noun, 0.8, match, describes=False)

    def _noun_phrase(self) -> Iterator[Cast]:
        request = self._request
        match = next((match for match in request.matches if request.head in match.places), None)
        spans = dict.fromkeys((range(len(request.said)), range(request.core.stop)))
        for span, fidelity in zip(spans, (1.0, 0.7), strict=False):
            if match is None:
                yield from self._unlisted(request.head, span, fidelity)
                continue
            for entry in self._in_mood(match.entries) or match.entries[:1]:
                if noun := self._mention(request.head, span, entry if entry.is_topic else None):
                    for role in (TOPIC, PHRASE):
                        yield self._cast(entry.scene, role, noun, fidelity, match, describes=entry.is_topic)

    def _event(self) -> Iterator[Cast]:
        """Something done or said: the person's own words, then what follows from them."""
        request = self._request
        ranked = sorted(request.matches, key=self._salience)
        match, entry = next(((m, entry) for m in ranked for entry in self._in_mood(m.entries)), (None, None))
        for span, fidelity in request.excerpts():
            text = request.quote(span)
            if text is None or (match and not match.places <= set(span)):
                continue
            for role in (SAID,) if request.shape == "clause" else (TOPIC, PHRASE):
                if match and entry:
                    fits = entry.is_topic and match.start == span.start and request.shape == "activity"
                    cast = self._cast(entry.scene, role, Noun(text), fidelity, match, describes=fits)
                else:
                    cast = self._generic("activity", request.mood or "glad", role, Noun(text), fidelity - 0.1)
                # The person's own words already tie the couplet to its topic.
                sources = tuple(s._replace(closeness=max(s.closeness, _AFTER_QUOTE)) for s in cast.sources)
                yield replace(cast, sources=sources)

    def _unlisted(self, head: int, span: Sequence[int], fidelity: float) -> Iterator[Cast]:
        request = self._request
        near = [(entry, s) for entry, s in neighbours(request.said[head], self._pack) if s >= _AKIN]
        noun = self._mention(head, span) if near else None
        if noun is None:
            return
        kind = _most_voted([(entry.scene.kind, similarity) for entry, similarity in near])
        moods = [entry.scene.mood for entry, _ in near]
        # Cheer or a joke about a word that is only half understood could hurt: in doubt, stay calm.
        grave = moods.count("sad") > 2 or request.has("illness") or request.has("death")
        mood = "sad" if grave else next((mood for mood in moods if moods.count(mood) > 5), "awe")
        noun = noun._replace(person=kind == "person")
        if near[0][1] >= _ALIKE and (near[0][0].scene.mood == "sad" or not grave):
            yield self._cast(near[0][0].scene, TOPIC, noun, fidelity, None)
        yield self._generic(kind, request.mood or mood, TOPIC, noun, fidelity - 0.1)

    def _mention(
        self, head: int, span: Sequence[int], listed: Entry | None = None, verbs_only: bool = False
    ) -> Noun | None:
        """The person's own words as a subject."""
        request, vocabulary = self._request, self._pack.vocabulary
        text, word = request.quote(span), request.said[head]
        if text is None:
            return None
        nominal = self._agreement.nominalise(word, vocabulary) if len(span) == 1 else None
        if nominal or verbs_only:
            return Noun(nominal) if nominal else None
        as_listed = listed is not None and word in listed.bare.split()
        if request.said[span[0]] not in request.lists["determiners"] and not vocabulary.has(word, Flag.NAME):
            if listed and as_listed and len(listed.text.split()) == len(listed.bare.split()):
                pass  # its scene writes it without a determiner
            elif listed and as_listed and request.said[span[0]] in listed.bare.split():
                text = f"{listed.text.split()[0]} {text}"
            else:
                text = self._agreement.introduce(text, word, vocabulary)
        noun = self._noun(listed) if listed and as_listed else self._agreement.noun(text, vocabulary)
        joined = any(request.said[p] in request.lists["links"] for p in span[: request.core.stop + 1])
        return noun._replace(text=text, plural=True, gender="") if joined else noun._replace(text=text)

    def _noun(self, entry: Entry) -> Noun:
        noun = self._agreement.noun(entry.text, self._pack.vocabulary)
        for note in entry.notes:
            noun = noun._replace(gender=note) if note in ("m", "f") else noun._replace(plural=note == "pl")
        return noun._replace(person=entry.scene.kind == "person")

    def _in_mood(self, entries: Sequence[Entry]) -> list[Entry]:
        """A word's scenes: where it is a topic before where it is a cue, and the more typical first."""
        fitting = [entry for entry in entries if self._suits(entry.scene)]
        ranked = sorted([e for e in fitting if e.is_topic] or fitting, key=lambda entry: entry.place)
        close = {e.scene: e for e in reversed(ranked) if e.place <= ranked[0].place + 2}
        return list(reversed(close.values()))[:_MOST_SCENES]

    def _suits(self, scene: Scene) -> bool:
        mood = self._request.mood
        return mood is None or scene.mood in (mood, "sad")

    def _salience(self, match: Match) -> tuple[bool, int, bool, float]:
        request = self._request
        is_head = request.shape == "noun" and request.head in match.places
        rarity = min(self._pack.vocabulary.frequency(request.said[place]) for place in match.places)
        return not is_head, -len(match.places), not any(entry.is_topic for entry in match.entries), rarity

    def _cast(
        self,
        scene: Scene,
        role: str,
        noun: Noun,
        fidelity: float,
        match: Match | None,
        describes: bool = True,
    ) -> Cast:
        if not self._suits(scene):
            return self._generic(scene.kind, self._request.mood or scene.mood, role, noun, fidelity)
        sources = [Source(scene, 1.0, describes)]
        for other in self._request.matches:
            alike = [entry.scene for entry in other.entries if entry.scene.mood == scene.mood]
            if other is not match and alike and alike[0] is not scene:
                sources.append(Source(alike[0], 0.8, describes=False))
        kind = scene.kind if describes else "activity"
        shared = self._generic(kind, scene.mood, role, noun, fidelity)
        return Cast(
            kind,
            scene.mood,
            scene.voice,
            (*sources, *shared.sources),
            shared.given,
            noun,
            fidelity,
            self._keywords,
        )

    def _generic(self, kind: str, mood: str, role: str, noun: Noun, fidelity: float) -> Cast:
        sources = self._library.shared(kind, mood)
        return Cast(
            kind, mood, "everyday", sources, (Given(role, noun.text),), noun, fidelity, self._keywords
        )
