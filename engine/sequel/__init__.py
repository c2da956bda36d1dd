"""A second line for a person's first: one that rhymes with it and follows from it."""

import random
from collections.abc import Iterator

from engine.compose.craft import craft
from engine.compose.finishing import capitalise, last_words, rhyme_words, unseen_first
from engine.compose.reading import refuse_abuse
from engine.compose.request import Request
from engine.compose.sampling import noise
from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.results import Options, Verse
from engine.sequel.candidates import candidates
from engine.sequel.scoring import Lead, weigh
from engine.text import fold, words

_TEMPERATURE = 0.04


def follow(pack: Pack, line: str, options: Options) -> list[Verse]:
    request = Request(line, pack)
    refuse_abuse(request)
    said = [word.literal for word in request.all_words]
    if not said or not craft(pack.language).sounds.stresses(said[-1]):
        word = said[-1] if said else line
        raise EngineError(Problem.CANNOT_PRONOUNCE, "I cannot pronounce the end of that line.", word=word)

    rng = random.Random(options.seed)
    verses = sorted(_verses(line, said, request, options), key=lambda v: -v.score - _TEMPERATURE * noise(rng))
    by_rhyme: dict[frozenset[str], Verse] = {}
    for verse in verses:
        if verse.lines not in options.avoid:
            by_rhyme.setdefault(rhyme_words(verse.lines), verse)
    if not by_rhyme:
        raise EngineError(Problem.NO_RHYMES, "I have no line that rhymes with that one.", word=said[-1])
    return [by_rhyme[rhyme] for rhyme in unseen_first(by_rhyme, options)[: options.count or 1]]


def _verses(line: str, said: list[str], request: Request, options: Options) -> Iterator[Verse]:
    tools, lead = craft(request.pack.language), Lead(said, request, options.near_rhyme)
    stems = {tools.agreement.singular(fold(word)) for word in said if word not in tools.words["repeatable"]}
    end, closed = " ".join(said[-2:]), line.rstrip()[-1] in ".!?…"
    for candidate in candidates(said[-1], request):
        ending = words(candidate.text)[-2:]
        if tools.agreement.singular(fold(ending[-1])) in stems or (lead.grieves and candidate.mood != "sad"):
            continue
        rhyme = tools.sounds.rhyme(end, " ".join(ending), options.dialect)
        if rhyme.is_full or rhyme.is_near:
            second = tools.agreement.polish(candidate.text) + "." * (candidate.text[-1] not in "?!")
            lines = (line, capitalise(second) if closed else second)
            parts = lead.parts(candidate, rhyme)
            yield Verse(lines, rhyme, last_words(lines), weigh(parts), parts, "next")
