"""A topic taken apart: its words, the scenes and people in it, its mood and its grammar."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.compose.craft import craft
from engine.compose.matching import Match, find_matches
from engine.compose.people import Person, find_person
from engine.compose.typed import Word, read_words
from engine.offensive import is_offensive
from engine.pack import Pack
from engine.pack.vocabulary import Flag

NOUNS = ("NOUN", "PROPN")
_SOLID = ("thing", "food", "place", "person", "animal")
_LIFELESS = ("thing", "food", "nature", "event")


class Request:
    def __init__(self, text: str, pack: Pack) -> None:
        self.pack, self._text = pack, text
        self.lists = craft(pack.language).words
        self.all_words = read_words(text, pack)
        self._preamble = self._count_preamble()
        self.words = self.all_words[self._preamble :]
        self.said = [word.text for word in self.words]

    @cached_property
    def occasions(self) -> list[Match]:
        return find_matches(self.said, self.pack, occasions=True)

    @cached_property
    def matches(self) -> list[Match]:
        return [m for m in self._matches if not m.places <= self.deathless and not self._is_mere_verb(m)]

    @cached_property
    def person(self) -> Person | None:
        phrases = (m for m in self._all_matches + self.occasions if len(m.places) > 1 and not m.situation)
        taken = {place + self._preamble for match in phrases for place in match.places}
        on_occasion = bool(self.occasions) or self.grieves or self.has("cheers")
        owner = self.grieves and not self.has("relatives")
        found = find_person(self.all_words, self.pack, on_occasion, taken, owner)
        if found is None:
            return None
        joined = (call.replace(" ", "-") for call in found.calls)
        calls = [call for call in joined if "-" in call and call.lower() in self._text.lower()]
        places = frozenset(place - self._preamble for place in found.places)
        return Person(tuple(calls) or found.calls, places, found.named)

    @cached_property
    def grieves(self) -> bool:
        if craft(self.pack.language).loss.search(" ".join(self.said)):
            return True
        return self.has("death") and not self.deathless

    @cached_property
    def in_peril(self) -> bool:
        """Gravely ill or hurt, and alive."""
        if craft(self.pack.language).peril.search(" ".join(self.said)):
            return True
        return self.has("grave") and not self.deathless and not self.grieves

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        return tuple(self.said[place] for place in sorted(self.content, key=self.head.__ne__))

    @cached_property
    def _all_matches(self) -> list[Match]:
        return find_matches(self.said, self.pack, occasions=False)

    @cached_property
    def _matches(self) -> list[Match]:
        named = self.person.places if self.person and self.person.named else frozenset()
        return [match for match in self._all_matches if not match.places <= named]

    @cached_property
    def content(self) -> list[int]:
        """The places of the words that carry meaning."""
        small = (
            self.lists["repeatable"]
            | self.lists["determiners"]
            | self.lists["breaks"]
            | self.lists["sentence"]
        )
        return [place for place, word in enumerate(self.said) if word not in small] or [len(self.said) - 1]

    @cached_property
    def mood(self) -> str | None:
        """The mood that the words force, unless a scene lists them as part of its own topic."""
        fixed = (match for match in self._matches if len(match.places) > 1 and not match.situation)
        listed = {place for match in fixed for place in match.places}
        free = {word for place, word in enumerate(self.said) if place not in listed}
        if (self.person or self.has("pets") or self.has("someone")) and (
            self.grieves
            or self.in_peril
            or free & self.lists["illness"]
            or (free & self.lists["dies"] and not self.deathless)
        ):
            return "sad"
        if len(self.content) > 1 and self.deathless:
            return "gripe" if self.has("dies") else None
        if len(self.content) > 1 and free & self.lists["death"]:
            return "sad"
        return "gripe" if len(self.said) > 1 and free & self.lists["trouble"] else None

    @cached_property
    def deathless(self) -> set[int]:
        """The places of words for dying that tell of no death: a battery can die too."""
        dying = {place for place, word in enumerate(self.said) if word in self.lists["dies"]}
        if craft(self.pack.language).exaggeration.search(" ".join(self.said)):
            return dying | {place for place, word in enumerate(self.said) if word in self.lists["death"]}
        subject = next((p for p in self.content if p not in dying and not self.said[p].endswith("'s")), 0)
        scenes = [e.scene for match in self._all_matches if subject in match.places for e in match.entries]
        is_thing = bool(scenes) and all(s.kind in _LIFELESS and s.mood != "sad" for s in scenes)
        after_break = not self.lists["breaks"].isdisjoint(self.said[:subject])
        return (
            dying if is_thing and not (after_break or self.has("illness") or self.has("someone")) else set()
        )

    @cached_property
    def shape(self) -> str:
        """One of "clause", "activity" (it opens with an infinitive or a gerund) and "noun"."""
        said, start = self.said, int(self.said[0] in self.lists["negation"])
        opens_activity = craft(self.pack.language).agreement.opens_activity
        if len(said) > start + 1 and opens_activity(said[start], said[start + 1], self.pack.vocabulary):
            return "activity"
        for place, word in enumerate(said):
            if place and word in self.lists["relatives"]:
                break
            if word in self.lists["sentence"] or self._is_finite(place):
                return "clause"
        return "noun"

    @cached_property
    def core(self) -> range:
        """The places of a noun phrase's head and of the words that qualify it directly."""
        start = int(len(self.said) > 1 and self.said[0] in self.lists["determiners"])
        inside = {place for match in self._matches for place in range(match.start + 1, match.end)}
        later = (place for place in range(start + 1, len(self.said)) if place not in inside)
        return range(start, next((p for p in later if self.said[p] in self.lists["breaks"]), len(self.said)))

    @cached_property
    def head(self) -> int:
        order = list(self.core if craft(self.pack.language).head_first else reversed(self.core))
        return next(
            (place for place in order if place in self._listed or self.part_of_speech(place) in NOUNS),
            order[0],
        )

    @cached_property
    def _listed(self) -> set[int]:
        """The places of the words that spell a scene's topic exactly."""
        return {
            place
            for match in self._matches
            for entry in match.entries
            if entry.is_topic and entry.bare.split() == self.said[match.start : match.end]
            for place in match.places
        }

    def excerpts(self) -> Iterator[tuple[range, float]]:
        """The whole of a clause or an activity, then shorter ones inside it, with how much each keeps."""
        said, size = self.said, len(self.said)
        yield range(size), 1.0
        for place in range(size - 1, 1, -1):
            if said[place] in self.lists["asides"] and place - 1 in self.content:
                yield range(place), 0.7
        opens_activity = craft(self.pack.language).agreement.opens_activity
        for place in range(1, size - 1) if self.shape == "activity" and not self.mood else ():
            if opens_activity(said[place], said[place + 1], self.pack.vocabulary):
                yield range(place, size), 0.7

    def is_nominal(self, span: Sequence[int]) -> bool:
        """Whether those words can stand as a noun phrase: a noun for a head, and nothing left hanging."""
        head_fits = self.head in self._listed or self.part_of_speech(self.head) in NOUNS
        return head_fits and (
            span[-1] in self._listed
            or self.part_of_speech(span[-1]) in (*NOUNS, "ADJ", "NUM")
            or span[-1] >= self.core.stop
        )

    def has(self, listed: str) -> bool:
        return not self.lists[listed].isdisjoint(self.said)

    def quote(self, places: Sequence[int]) -> str | None:
        """Those words, spelled properly; None when they are not fit to be repeated."""
        spelled = [self._spell(place) for place in places]
        return None if None in spelled else " ".join(map(str, spelled))

    def _spell(self, place: int) -> str | None:
        word, vocabulary = self.words[place], self.pack.vocabulary
        if is_offensive(word.text, self.pack.language) or vocabulary.has(word.text, Flag.BARRED):
            return None
        # Scenes know how brands and initials are written; a common word keeps its small letter.
        for match in self._matches if not vocabulary.has(word.text, Flag.OPEN) else ():
            for entry in match.entries if place in match.places else ():
                if written := next((w for w in entry.text.split() if w.lower() == word.text), None):
                    return written
        if self.person and self.person.named and place in self.person.places:
            names = " ".join(self.person.calls).split()
            return next((name for name in names if name.rstrip(".").lower() == word.text), word.typed)
        if word.capital and not word.mended:
            return word.typed
        if vocabulary.has(word.text, Flag.NAME):
            return word.text.capitalize()
        return word.text if word.text.removesuffix("'s") in vocabulary else None

    def _count_preamble(self) -> int:
        """In "a poem about the sea", the words before the topic proper."""
        said: list[Word] = self.all_words
        count = 0
        for place, word in enumerate(said[:-1]):
            if word.text in self.lists["preamble"]:
                count = place + 1 if word.text in self.lists["about"] else count
            elif word.text not in self.lists["determiners"] | self.lists["about"]:
                break
        return count

    def _is_mere_verb(self, match: Match) -> bool:
        """In "building a treehouse" there is no building, and "gave" says nothing without its object."""
        place = match.start
        if len(match.places) > 1 or match.situation or len(self.content) == 1:
            return False
        if not (self._is_finite(place) or (place == 0 and self.shape == "activity")):
            return False
        lemmas = (reading.lemma for reading in self.pack.vocabulary.analyses(self.said[place]))
        return not self.lists["light"].isdisjoint(lemmas) or all(
            entry.is_topic and entry.scene.kind in _SOLID and entry.text.lower() != entry.bare
            for entry in match.entries
        )

    def _is_finite(self, place: int) -> bool:
        before, after = (self.said[p] if 0 <= p < len(self.said) else "" for p in (place - 1, place + 1))
        if len(self.said) == 1 or before in self.lists["determiners"] | self.lists["breaks"]:
            return False
        if self.person and place in self.person.places:
            return False
        readings = self.pack.vocabulary.analyses(self.said[place])
        finite = sum(reading.seen for reading in readings if "VerbForm=Fin" in reading.features)
        # An object after it is good evidence, and a scene that lists it as a noun is evidence against.
        needed = 0.05 if after in self.lists["determiners"] else 0.8 if place in self._listed else 0.3
        return finite > needed * sum(reading.seen for reading in readings)

    def part_of_speech(self, place: int) -> str:
        readings = self.pack.vocabulary.analyses(self.said[place])
        return readings[0].pos if readings else "NOUN"

    def is_setting(self, place: int) -> bool:
        return self.said[place] in self.lists["times"] | self.lists["settings"]
