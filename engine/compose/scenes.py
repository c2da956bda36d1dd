"""A language's scenes, and the topics and cues that call them up. The format is in docs/scenes.md."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from engine.compose.craft import craft
from engine.lang import Language
from engine.text import fold, sections, words

OCCASION, EVENT, STORY = "occasion", "event", "story"
_LISTS = re.compile(r"^(topics|cues):(.*)", re.MULTILINE)
_TOGETHER, _SAME = " + ", " = "
_NOTE = re.compile(r"\s*\(([a-z, ]+)\)")


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    kind: str
    mood: str
    voice: str
    body: str

    @cached_property
    def lists(self) -> list[tuple[str, list[str]]]:
        """Its topics and its cues."""
        return [(name, _entries(listed)) for name, listed in _LISTS.findall(self.body)]

    @cached_property
    def phrases(self) -> dict[str, dict[str, int]]:
        """By role, as written, each with its family. Read on first use: a couplet needs only a few scenes."""
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for family, line in enumerate(_LISTS.sub("", self.body).splitlines()):
            for role, _, listed in (group.partition(":") for group in line.split("|")):
                found[role.strip()].update(dict.fromkeys(_entries(listed), family))
        return {role: listed for role, listed in found.items() if listed}


class Source(NamedTuple):
    scene: Scene
    closeness: float  # 1 for the topic's own scene, 0 for one that would suit any topic
    describes: bool = True  # whether its predicates are true of the topic


class Entry(NamedTuple):
    """A topic or a cue of a scene."""

    scene: Scene
    written: str
    bare: str  # in lower case, without its determiner
    is_topic: bool
    place: int  # in its list; the first is the most typical

    @property
    def text(self) -> str:
        return _NOTE.sub("", self.written.partition(_SAME)[0])

    @property
    def notes(self) -> list[str]:
        return re.findall(r"\w+", " ".join(_NOTE.findall(self.written.partition(_SAME)[0])))

    @property
    def other_names(self) -> list["Entry"]:
        """The same topic in other rhythms."""
        own, *others = self.written.split(_SAME)
        notes = own.removeprefix(self.text)  # they hold for any name with the same last word
        last = self.text.split()[-1]
        return [self._replace(written=name + notes * name.endswith(last)) for name in others]


class Library:
    def __init__(self, language: Language) -> None:
        self._craft = craft(language)
        paths = sorted((language.folder / "scenes").glob("*.txt"))
        self.scenes = [_scene(*part) for path in paths for part in sections(path.read_text("utf-8"))]
        self._entries: dict[Scene, list[Entry]] = {}
        self.named = {scene.name: scene for scene in self.scenes}

    def shared(self, kind: str, mood: str) -> tuple[Source, ...]:
        """The scenes that serve every topic of a kind and mood, the narrower first."""
        closeness = {f"any-{kind}-{mood}": 0.3, f"any-{mood}": 0.0}
        return tuple(
            Source(self.named[name], close) for name, close in closeness.items() if name in self.named
        )

    def find(self, phrase: str, occasions: bool = False) -> list[Entry]:
        """The entries that a phrase names, by its exact spelling if possible, else loosely."""
        bare = fold(phrase)
        alike = self._by_stem.get(self._stem(bare), ())
        entries = [entry for entry in alike if (entry.scene.kind == OCCASION) == occasions]
        # An event's cue yields to a scene about the thing itself.
        if any(entry.is_topic and entry.scene.kind != EVENT for entry in entries):
            entries = [entry for entry in entries if entry.scene.kind != EVENT]
        for spelled in (
            [entry for entry in entries if entry.bare == phrase],
            [entry for entry in entries if fold(entry.bare) == bare],
        ):
            if any(entry.is_topic for entry in spelled):
                return spelled
        return entries

    def entries(self, scene: Scene) -> list[Entry]:
        if scene not in self._entries:
            self._entries[scene] = list(self._read_entries(scene))
        return self._entries[scene]

    def first_topic(self, scene: Scene) -> Entry | None:
        return next((entry for entry in self.entries(scene) if entry.is_topic), None)

    def complete(self, typed: str, limit: int) -> list[str]:
        start = fold(typed)
        return [topic for topic, bare in self.topics.items() if bare.startswith(start)][:limit]

    def situations(self, said: set[str]) -> Iterator[tuple[list[set[str]], Entry]]:
        """The cues of several parts, each part a choice of words, whose every part is among those said."""
        for place in sorted({place for word in said for place in self._by_word.get(word, ())}):
            parts, entry = self._situations[place]
            if not any(map(said.isdisjoint, parts)):
                yield parts, entry

    def is_cue_word(self, word: str) -> bool:
        return fold(word) in self._by_word

    @cached_property
    def all_entries(self) -> list[Entry]:
        """An event's topic counts only as a phrase that means nothing else, and a story's never does."""
        entries = [e for scene in self.scenes if scene.kind != STORY for e in self.entries(scene)]
        uses = Counter(entry.bare for entry in entries)
        return [
            entry
            for entry in entries
            if entry.scene.kind != EVENT
            or not entry.is_topic
            or (uses[entry.bare] == 1 and " " in entry.bare)
        ]

    @cached_property
    def topics(self) -> dict[str, str]:
        """Every topic, the most typical first, with its folded spelling."""
        ranked = sorted(
            (entry for entry in self.all_entries if entry.is_topic), key=lambda entry: entry.place
        )
        return {entry.bare: fold(entry.bare) for entry in ranked}

    @cached_property
    def sample_topics(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(e.bare for e in self.all_entries if e.is_topic and e.place == 0))

    def _read_entries(self, scene: Scene) -> Iterator[Entry]:
        determiners = self._craft.words["determiners"]
        for name, listed in scene.lists:
            for place, written in enumerate(listed):
                if _TOGETHER not in written:
                    said = words(written.partition(_SAME)[0].partition("(")[0])
                    bare = said[1:] if len(said) > 1 and said[0] in determiners else said
                    yield Entry(scene, written, " ".join(bare), name == "topics", place)

    @cached_property
    def _situations(self) -> list[tuple[list[set[str]], Entry]]:
        return [
            ([set(part.split("/")) for part in fold(cue).split(_TOGETHER)], Entry(scene, cue, cue, False, 0))
            for scene in self.scenes
            for name, listed in scene.lists
            for cue in listed
            if _TOGETHER in cue or (scene.kind == STORY and name == "cues")
        ]

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, (parts, _) in enumerate(self._situations):
            for word in set().union(*parts):
                found[word].append(place)
        return dict(found)

    @cached_property
    def _by_stem(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.all_entries:
            found[self._stem(fold(entry.bare))].append(entry)
        return dict(found)

    def _stem(self, folded: str) -> str:
        return " ".join(map(self._craft.agreement.singular, folded.split()))


def _scene(header: str, body: str) -> Scene:
    name, kind, mood, voice = (field.strip() for field in header.split("|"))
    return Scene(name, kind, mood, voice, body)


def _entries(listed: str) -> list[str]:
    return [entry for entry in map(str.strip, listed.split(";")) if entry]


@cache
def library(language: Language) -> Library:
    return Library(language)
