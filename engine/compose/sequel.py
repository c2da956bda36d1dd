"""A second line for a person's first: a clause that rhymes with it and follows from it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from engine.compose.affinity import affinity, clauses_by_rhyme
from engine.compose.bank import bank_for
from engine.compose.cast import Cast
from engine.compose.casting import in_mood
from engine.compose.craft import Noun, craft
from engine.compose.finishing import capitalise, last_words, rhyme_words
from engine.compose.mentions import listed_noun
from engine.compose.phrases import Phrase, join, realise
from engine.compose.reading import refuse_abuse
from engine.compose.request import Request
from engine.compose.sampling import noise
from engine.compose.scenes import Scene, library
from engine.compose.scoring import fluencies, topicality
from engine.compose.templates import parse_line
from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.results import Options, Rhyme, Verse
from engine.text import fold, tokens, words

_WEIGHTS = {"subject": 5.0, "topical": 3.0, "full": 1.0, "length": -0.25, "fluency": 0.1, "filler": -0.45}
_ENDINGS = 12
_TEMPERATURE = 0.15
_UNRELATED = 0.15
_ANY_SUBJECT = 0.62  # a reaction that suits any line of its mood is worth this much affinity


class Ending(NamedTuple):
    phrase: Phrase
    rhyme: Rhyme
    parts: dict[str, float]


def follow(pack: Pack, line: str, options: Options) -> list[Verse]:
    request = Request(line, pack)
    refuse_abuse(request)
    tools = craft(pack.language)
    # The last word is read as typed, with only its accents restored.
    said = [word.typed.lower() if word.mended else word.text for word in request.all_words]
    if not said or not tools.sounds.stresses(said[-1]):
        word = said[-1] if said else line
        raise EngineError(Problem.CANNOT_PRONOUNCE, "I cannot pronounce the end of that line.", word=word)

    near = _subjects(said, request)
    mood = _likeliest_mood(near, request)
    found_endings = _endings(said, near, mood, request, options)
    endings = sorted(found_endings, key=lambda ending: -_weigh(ending.parts))
    verses = list(_lead_in(line, said, endings[: _ENDINGS + (options.count or 1)], mood, pack))
    rng = random.Random(options.seed)
    seen = {rhyme_words(lines) for lines in options.avoid}
    verses.sort(
        key=lambda verse: (rhyme_words(verse.lines) in seen, -verse.score - _TEMPERATURE * noise(rng))
    )
    unique: dict[frozenset[str], Verse] = {}
    for verse in verses:
        if verse.lines not in options.avoid:
            unique.setdefault(rhyme_words(verse.lines), verse)
    found = list(unique.values())[: options.count or 1]
    if not found:
        raise EngineError(Problem.NO_RHYMES, "I have no line that rhymes with that one.", word=said[-1])
    return found


def _weigh(parts: dict[str, float]) -> float:
    return sum(_WEIGHTS[name] * value for name, value in parts.items())


def _subjects(said: list[str], request: Request) -> dict[Scene, float]:
    """A scene that the line names is its subject; one that only shares words with it hardly is."""
    near = {scene: 0.55 * closeness for scene, closeness in affinity(request.pack).of(said).items()}
    for place, match in enumerate(request.matches):
        for entry in in_mood(match.entries, request):
            named = (0.8 if entry.is_topic else 0.6) if place == 0 else 0.45
            near[entry.scene] = named + 0.5 * near.get(entry.scene, 0.0)
    return near


def _likeliest_mood(near: dict[Scene, float], request: Request) -> str:
    if request.mood != "gripe" and (request.grieves or request.has("sorrow")):
        return "sad"
    if request.mood or request.has("delight"):
        return request.mood or "glad"
    nearest = max(near, key=near.__getitem__)
    return nearest.mood if near[nearest] > _ANY_SUBJECT else "awe"


def _more_of_the_subject(request: Request) -> Iterator[tuple[Scene, str]]:
    """Where the line opens with a topic, what else that topic does."""
    for match in request.matches[:1]:
        for entry in in_mood(match.entries, request) if match.start <= 1 else ():
            if entry.is_topic and entry.bare.split() == request.said[match.start : match.end]:
                noun = listed_noun(entry, request.pack)
                for written in entry.scene.phrases.get("does", ()):
                    yield from ((entry.scene, p.text) for p in realise(written, noun, request.pack.language))


def _endings(
    said: list[str], near: dict[Scene, float], mood: str, request: Request, options: Options
) -> Iterator[Ending]:
    pack = request.pack
    tools, text = craft(pack.language), " ".join(said)
    full, close = clauses_by_rhyme(pack)
    stems = {tools.agreement.singular(fold(word)) for word in said if word not in tools.words["repeatable"]}
    rhyming = full.get(tools.sounds.rhyme_key(said[-1]), []) + close.get(tools.sounds.near_key(said[-1]), [])
    subjects: dict[str, float] = {}
    for scene, written in (*rhyming, *_more_of_the_subject(request)):
        shared = scene.name == f"any-{mood}"
        subject = _ANY_SUBJECT if shared else near.get(scene, 0.0) - 0.25 * (scene.mood != mood)
        if subject > _UNRELATED and (mood != "sad" or scene.mood in ("sad", "awe")):
            subjects[written] = max(subject, subjects.get(written, -1.0))
    is_full = {written for _, written in full.get(tools.sounds.rhyme_key(said[-1]), [])}
    likeliest = sorted(subjects, key=lambda written: -subjects[written] - 0.25 * (written in is_full))
    keywords = [word for word in said if word not in tools.words["repeatable"]]
    for written in likeliest[: 8 * _ENDINGS]:
        for phrase in realise(written, Noun(""), pack.language):
            rhyme = tools.sounds.rhyme(text, phrase.text, options.dialect)
            repeats = tools.agreement.singular(fold(phrase.last)) in stems
            if (rhyme.is_full or rhyme.is_near) and not repeats:
                parts = {
                    "subject": subjects[written],
                    "topical": topicality(keywords, [phrase.text], pack),
                    "full": -tools.near_rhyme_cost * (rhyme.is_near != options.near_rhyme),
                }
                yield Ending(phrase, rhyme, parts)


def _lead_in(line: str, said: list[str], endings: list[Ending], mood: str, pack: Pack) -> Iterator[Verse]:
    """Each ending behind the openings that bring it nearest to the first line's length."""
    language, tools = pack.language, craft(pack.language)
    bank = bank_for(Cast("idea", mood, "everyday", library(language).shared("", mood), ()), pack)
    closed = line.rstrip()[-1] in ".!?…"
    openings = [
        opening
        for text in tools.sequels
        for by_beat in bank.openings(parse_line(text)).values()
        for group in by_beat.values()
        for opening in group
    ]
    length = _syllables(said, pack)
    drafts = []
    for ending in endings:
        fitting = []
        for opening in openings:
            beat = join(opening.beat, ending.phrase.beat, language)
            if beat and opening.stems.isdisjoint(ending.phrase.stems):
                gap = abs(len(beat.pattern.rstrip("-")) - length)
                fitting.append(
                    (max(0, gap - 1), len(words(opening.text)) - 1, opening.text + ending.phrase.text)
                )
        drafts += [(ending, *fit) for fit in sorted(fitting, key=lambda fit: fit[0] + fit[1])[:4]]
    sentences = [tokens(text) for *_, text in drafts]
    for (ending, gap, fillers, text), fluency in zip(drafts, fluencies(sentences, pack), strict=True):
        if not tools.clumsy.search(text):
            parts = {**ending.parts, "length": gap, "filler": fillers, "fluency": fluency}
            second = tools.agreement.polish(text) + "."
            lines = (line, capitalise(second) if closed else second)
            rounded = {name: round(value, 3) for name, value in parts.items()}
            yield Verse(lines, ending.rhyme, last_words(lines), _weigh(parts), rounded, "next")


def _syllables(said: list[str], pack: Pack) -> int:
    from engine.scanner import scan

    return len(next(iter(scan(pack, [" ".join(said)], Options()))).stress.rstrip("-"))
