"""Topics as a sentence's subject: as a scene writes them, or in the person's own words."""

from collections.abc import Sequence

from engine.compose.craft import Noun, craft
from engine.compose.request import Request
from engine.compose.scenes import Entry, library
from engine.compose.situations import find_character
from engine.pack import Pack
from engine.pack.vocabulary import Flag


def listed_noun(entry: Entry, pack: Pack) -> Noun:
    noun = craft(pack.language).agreement.noun(entry.text, pack.vocabulary)
    for note in entry.notes:
        noun = noun._replace(gender=note) if note in ("m", "f") else noun._replace(plural=note == "pl")
    return noun._replace(person=entry.scene.kind == "person")


def character_nouns(request: Request) -> list[Noun]:
    """Whom a story befalls, without the adjective that could turn it against a kind of people."""
    pack = request.pack
    place = find_character(request.said, pack)
    has_determiner = request.said[0] in request.lists["determiners"]
    text = place is not None and request.quote([0] * has_determiner + [place])
    if place is None or not text:
        return []
    word, agreement = request.said[place], craft(pack.language).agreement
    if place > 1 or not (has_determiner or word in request.lists["relations"]):
        text = agreement.introduce(word, word, pack.vocabulary)
    listed = next((e for e in library(pack.language).find(word) if e.is_topic and e.bare == word), None)
    return [
        listed_noun(listed, pack)._replace(text=text) if listed else agreement.noun(text, pack.vocabulary)
    ]


def nominal(request: Request, place: int) -> Noun | None:
    """A verb or an adjective as a subject."""
    pack = request.pack
    text = craft(pack.language).agreement.nominalise(request.said[place], pack.vocabulary)
    return Noun(text) if text and request.quote([place]) else None


def own_noun(request: Request, head: int, span: Sequence[int], listed: Entry | None = None) -> Noun | None:
    """The person's words, with a determiner if they need one. `listed` is the scene's entry for the head."""
    vocabulary, agreement = request.pack.vocabulary, craft(request.pack.language).agreement
    text, word, first = request.quote(span), request.said[head], request.said[span[0]]
    if text is None or first in request.lists["breaks"]:
        return None
    if len(span) == 1 and (noun := nominal(request, head)):
        return noun
    if len(span) > 1 and not request.is_nominal(span):
        return None
    if listed and word not in listed.bare.split():
        listed = None  # it has the other number
    needs_determiner = first not in request.lists["determiners"] and not vocabulary.has(word, Flag.NAME)
    if needs_determiner and not (listed and len(listed.text.split()) == len(listed.bare.split())):
        as_listed = listed and first in listed.bare.split() and f"{listed.text.split()[0]} {text}"
        text = as_listed or agreement.introduce(text, word, vocabulary)
    noun = listed_noun(listed, request.pack) if listed else agreement.noun(text, vocabulary)
    if any(request.said[place] in request.lists["links"] for place in span[: request.core.stop + 1]):
        noun = noun._replace(plural=True, gender="")
    return noun._replace(text=text)
