"""Expands each line on its own, and joins the drafts whose ends rhyme."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from heapq import nsmallest
from typing import NamedTuple

from engine.pack import Pack
from engine.results import Dialect, Rhyme
from engine.rewrite.additions import additions
from engine.rewrite.draft import Draft, Line, spelled
from engine.rewrite.grammar import grammar
from engine.rewrite.moves import moves
from engine.rewrite.ranking import WEIGHTS, awkwardness, edit_cost, pair_parts, total
from engine.rewrite.swaps import shifts, swaps
from engine.sounds import sounds

# The step budget.
_MOST_MOVES, _MOST_DRAFTS, _MOST_PAIRS = 14, 900, 300


class Candidate(NamedTuple):
    drafts: tuple[Draft, Draft]
    rhyme: Rhyme
    parts: dict[str, float]

    @property
    def cost(self) -> float:
        return total(self.parts)


def candidates(lines: Sequence[Line], pack: Pack, dialect: Dialect) -> list[Candidate]:
    """Rhyming pairs of drafts, cheapest first."""
    context = lines[0].vocabulary | lines[1].vocabulary
    sides = [_expand(line, lines[1 - side], not side, context, pack) for side, line in enumerate(lines)]
    losses = [awkwardness(drafts[0], drafts, pack) for drafts in sides]
    costs = [
        [edit_cost(draft) + WEIGHTS["awkwardness"] * loss for draft, loss in zip(*side, strict=True)]
        for side in zip(sides, losses, strict=True)
    ]
    ear, rules = sounds(pack.language), grammar(pack.language)

    def promise(pair: tuple[tuple[int, int], bool]) -> float:
        (one, other), is_full = pair
        return costs[0][one] + costs[1][other] + (not is_full)

    found = []
    for (one, other), _ in nsmallest(_MOST_PAIRS, dict(_join(sides, pack, dialect)).items(), key=promise):
        first, second = sides[0][one], sides[1][other]
        rhyme = ear.rhyme(first.ending, second.ending, dialect)
        is_heard = rhyme.is_full or (
            rhyme is not Rhyme.NONE and not _same_stem(first.last_word, second.last_word)
        )
        if is_heard and (first.edits or second.edits):
            parts = pair_parts(first, second)
            parts["faintness"] = rules.faintness(first.ending, second.ending, dialect)
            parts["awkwardness"] = losses[0][one] + losses[1][other]
            found.append(Candidate((first, second), rhyme, parts))
    return sorted(found, key=lambda candidate: candidate.cost)


def _same_stem(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _expand(line: Line, other: Line, is_first: bool, context: Set[str], pack: Pack) -> list[Draft]:
    """A line's drafts: itself first, and only the cheapest way to each wording."""
    original = Draft(line, line.words)
    orders = [original, *nsmallest(_MOST_MOVES, moves(original, pack), key=edit_cost)]
    drafts = [
        *orders[1:],
        *shifts(original, pack),
        *(swapped for order in orders for swapped in swaps(order, context, pack)),
        *additions(original, other, is_first, pack.language),
    ]
    mend = grammar(pack.language).mend
    wordings = {spelled(line.words): original}
    for draft in nsmallest(_MOST_DRAFTS, drafts, key=edit_cost):
        if not draft.is_padded:
            draft = replace(draft, words=mend(draft.words))
        if not draft.words[-1].is_pause and not draft.words[0].glued:
            wordings.setdefault(spelled(draft.words), draft)
    return list(wordings.values())


def _join(
    sides: Sequence[Sequence[Draft]], pack: Pack, dialect: Dialect
) -> Iterator[tuple[tuple[int, int], bool]]:
    """The places of drafts that may rhyme, and whether fully. A full rhyme comes after its near twin."""
    ear = sounds(pack.language)
    yield from (((0, other), False) for other in _heard(sides[0][0], sides[1], pack, dialect))
    yield from (((one, 0), False) for one in _heard(sides[1][0], sides[0], pack, dialect))
    yield from ((pair, False) for pair in _sharing(sides, lambda word: (ear.near_key(word),)))
    yield from ((pair, True) for pair in _sharing(sides, lambda word: ear.rhyme_keys(word, dialect)))


def _sharing(
    sides: Sequence[Sequence[Draft]], keys: Callable[[str], Sequence[str]]
) -> Iterator[tuple[int, int]]:
    """Drafts whose last words share a key. Never are both lines padded."""
    index: dict[str, list[tuple[int, Draft]]] = defaultdict(list)
    for other, second in enumerate(sides[1]):
        for key in filter(None, keys(second.last_word)):
            index[key].append((other, second))
    for one, first in enumerate(sides[0]):
        for other, second in (found for key in keys(first.last_word) for found in index.get(key, ())):
            if first.last_word != second.last_word and not (first.is_padded and second.is_padded):
                yield one, other


def _heard(original: Draft, drafts: Sequence[Draft], pack: Pack, dialect: Dialect) -> list[int]:
    """Near rhymes for an unchanged line are worth seeking beyond those that share its key."""
    ear = sounds(pack.language)
    near = {
        word
        for word in {draft.last_word for draft in drafts}
        if ear.rhyme(original.last_word, word, dialect).is_near
    }
    return [place for place, draft in enumerate(drafts) if draft.last_word in near]
