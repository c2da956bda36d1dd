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
    best, best_worth = None, 0.0
    for parts, entry in library(pack.language).situations(anywhere):
        is_story = entry.scene.kind == STORY
        if (entry.scene.kind == OCCASION) != occasions or (is_story and character is None):
            continue
        places: set[int] = set()
        for part in parts:
            places.update([p for p, own in enumerate(forms) if own & part and p not in places][:1])
        # A story needs more than its character.
        if len(places) == len(parts) and (not is_story or max(places) > (character or 0)):
            places.update([character or 0] * is_story)
            worth = sum(_EMPTY_WORD - max(vocabulary.frequency(said[place]), 3.5) for place in places)
            if worth > best_worth:
                best, best_worth = (entry, places), worth
    return best


def find_character(said: Sequence[str], pack: Pack) -> int | None:
    """The place of the being that a phrase opens with: "a shy dragon", "mi gato", "una nube que..."."""
    tools, known = craft(pack.language), library(pack.language)
    lists = tools.words
    start = int(said[0] in lists["determiners"])
    for place in range(start, min(start + (1 if tools.head_first else 2), len(said) - 1)):
        word = said[place]
        if word in lists["breaks"] | lists["sentence"]:
            break
        if (
            word in lists["relations"] | lists["pets"] | lists["characters"]
            or (start and said[place + 1] in lists["who"])
            or any(e.is_topic and e.scene.kind in _ANIMATE for e in known.find(word))
        ):
            return place
        if not any(reading.pos == "ADJ" for reading in pack.vocabulary.analyses(word)):
            break
    return None
