"""The situation that a phrase tells of, and the character whom it befalls."""

from collections.abc import Sequence

from engine.compose.craft import craft
from engine.compose.scenes import OCCASION, STORY, Entry, library
from engine.pack import Pack
from engine.text import fold

_ANIMATE = ("person", "animal")
_EMPTY_WORD = 7.5  # Zipf


def find_situation(said: Sequence[str], pack: Pack, occasions: bool) -> tuple[Entry, set[int]] | None:
    """The cue that accounts for most of what the phrase says, and the places of its words."""
    if len(said) < 2:
        return None
    vocabulary = pack.vocabulary
    forms = [{fold(word), *(fold(a.lemma) for a in vocabulary.analyses(word)[:3])} for word in said]
    anywhere, character = set().union(*forms), find_character(said, pack)
    lists = craft(pack.language).words
    # "He died in his car" is no dead battery.
    grave = not any(lists[listed].isdisjoint(said) for listed in ("someone", "dies"))
    best, best_worth = None, 0.0
    for parts, entry in library(pack.language).situations(anywhere):
        is_story = entry.scene.kind == STORY
        if (entry.scene.kind == OCCASION) != occasions or (is_story and character is None):
            continue
        places: set[int] = set()
        for part in parts:
            places.update([p for p, own in enumerate(forms) if own & part and p not in places][:1])
        # A story needs more than its character.
        if len(places) == len(parts) and not (is_story and places == {character}):
            mood = entry.scene.mood
            if (grave and mood != "sad") or (mood == "glad" and _is_denied(said, places, pack)):
                continue
            places.update([character or 0] * is_story)
            worth = sum(_EMPTY_WORD - max(vocabulary.frequency(said[place]), 3.5) for place in places)
            if worth > best_worth:
                best, best_worth = (entry, places), worth
    return best


def _is_denied(said: Sequence[str], places: set[int], pack: Pack) -> bool:
    """Whoever "didn't pass the test" wants no cheering."""
    before = {place - step for place in places for step in (1, 2) if place >= step} - places
    return not craft(pack.language).words["denials"].isdisjoint(said[place] for place in before)


def find_character(said: Sequence[str], pack: Pack) -> int | None:
    """The place of the being that a phrase opens with: "a shy dragon", "mi gato", "una nube que..."."""
    tools, found = craft(pack.language), None
    lists = tools.words
    start = int(said[0] in lists["determiners"])
    for place in range(start, min(start + (1 if tools.head_first else 2), len(said))):
        word = said[place]
        if word in lists["breaks"] | lists["sentence"]:
            break
        if _is_being(word, pack) or (start and not lists["who"].isdisjoint(said[place + 1 : place + 2])):
            found = place
        # In "a vegetarian shark" the first being only describes the second.
        if not any(reading.pos == "ADJ" for reading in pack.vocabulary.analyses(word)):
            break
    return found


def _is_being(word: str, pack: Pack) -> bool:
    lists = craft(pack.language).words
    return word in lists["relations"] | lists["pets"] | lists["characters"] or any(
        entry.is_topic and entry.scene.kind in _ANIMATE for entry in library(pack.language).find(word)
    )
