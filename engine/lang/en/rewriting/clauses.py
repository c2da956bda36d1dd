"""The parts of an English clause, and how freely each moves."""

from engine.lang import language
from engine.pack import Pack
from engine.pack.vocabulary import Vocabulary
from engine.rewrite.draft import Line, Word, Words
from engine.rewrite.lists import word_classes

CLASSES, PATTERNS = word_classes(language("en")), language("en").table("rewriting")["patterns"]
COORDINATORS = frozenset({"and", "or"})
TO_FRONT = {
    "time": 0.3,
    "aside": 0.3,
    "clause": 0.45,
    "place": 0.65,
    "manner": 0.7,
    "means": 0.95,
    "purpose": 1.0,
    "argument": 1.6,
}
TO_END = {
    "time": 0.25,
    "aside": 0.3,
    "clause": 0.35,
    "place": 0.3,
    "manner": 0.5,
    "means": 0.4,
    "purpose": 0.4,
    "argument": 0.6,
}
SET_OFF = frozenset({"aside", "clause", "purpose", "means"})
_TIGHT_SHARE = 0.12  # of a verb's uses, for a preposition to be its own: "listen to"
_VERBAL = ("VERB", "AUX")
_DIRECTIONS = ("down", "up", "out", "off", "away", "back")


def respell(word: str, vocabulary: Vocabulary) -> str:
    return "I" + word[1:] if word.partition("'")[0] == "i" else word


def retag(words: Words, vocabulary: Vocabulary) -> Words:
    """A last phrase of time belongs to the verb, though the parser often gives it to a noun."""
    mended = list(words)
    last, opening = words[-1], words[words[-1].head]
    if last.lemma in CLASSES["time_nouns"] and opening.form in CLASSES["time_prepositions"]:
        head = words[opening.head]
        for _ in words:
            head = head if head.pos in _VERBAL else words[head.head]
        if head.pos in _VERBAL and head.place < opening.place:
            mended[opening.place] = opening._replace(head=head.place)
    first = words[0]
    if first.pos == "PROPN" and not is_name(first, vocabulary):
        mended[0] = mended[0]._replace(pos="NOUN")
    elif first.pos != "PROPN" and first.pos in ("NOUN", "INTJ") and is_name(first, vocabulary):
        mended[0] = mended[0]._replace(pos="PROPN")
    return tuple(mended)


def is_name(word: Word, vocabulary: Vocabulary) -> bool:
    readings = vocabulary.analyses(word.form)
    return word.text[0].isupper() and (
        not readings or readings[0].pos == "PROPN" or word.form in CLASSES["kin"]
    )


def tag(word: Word) -> str:
    return word.tag.partition(" ")[0]


def is_finite(word: Word) -> bool:
    return tag(word) in ("VBD", "VBP", "VBZ", "MD") or (tag(word) == "VB" and word.relation == "ROOT")


def role(line: Line, word: Word, pack: Pack) -> str:
    start, end = line.span(word.place)
    words, head, relation = line.words[start:end], line.words[word.head], word.relation
    forms = {each.form for each in words}
    if relation in ("aux", "auxpass", "neg"):
        return "verb"
    if word.place < head.place and (
        relation in ("cc", "mark", "ccomp") or (tag(words[0]).startswith("W") and relation != "advcl")
    ):
        return "link"
    if word.form in ("so", "yet") and relation == "advmod" and word.place < head.place:
        return "link"
    if relation in ("nsubj", "nsubjpass", "expl", "csubj"):
        return "subject"
    if relation == "xcomp":
        return "chain"
    if relation in ("dobj", "attr", "acomp", "dative", "oprd"):
        return "object"
    if (
        head.relation in ("relcl", "acl")
        or forms & CLASSES["dependent"]
        or (relation == "prep" and words[-1].pos == "ADP")
    ):
        return "fixed"
    if relation == "advcl" and not any(child.form == "only" for child in line.children(head.place)):
        return (
            "clause"
            if words[0].form in CLASSES["subordinators"]
            else "purpose"
            if words[0].form == "to" and (word.place < head.place or end - start > 2)  # not "go to sleep"
            else "fixed"
        )
    if forms & CLASSES["negatives"]:
        return "other"
    if relation == "intj" or (
        relation == "npadvmod" and word.pos == "PROPN" and word.lemma not in CLASSES["time_nouns"]
    ):
        return "aside"
    if relation == "npadvmod":
        opens_clause = word.form in CLASSES["conjunctive"] and word.place < head.place
        is_measure = words[0].form in ("a", "an", "about")  # "take a month"
        return "time" if word.lemma in CLASSES["time_nouns"] and not (opens_clause or is_measure) else "other"
    if relation == "advmod":
        if word.form in CLASSES["free_time_adverbs"] or word.form == "ago":
            return "time"
        if word.form in ("outside", "inside", "upstairs", "downstairs", "here", "everywhere", "together"):
            return "other" if head.lemma == "be" else "place"
        return "manner" if word.form.endswith("ly") and (word.place > head.place or not start) else "other"
    return (
        _prepositional(line, word, head, pack)
        if relation == "prep"
        else "fixed"
        if word.pos in _VERBAL
        else "other"
    )


def _prepositional(line: Line, word: Word, head: Word, pack: Pack) -> str:
    noun = next((child for child in line.children(word.place) if child.relation in ("pobj", "pcomp")), None)
    before = line.words[word.place - 1]
    if noun is None or word.form in ("of", "than", "as") or (noun.pos == "PRON" and word.form != "without"):
        return "other"
    if word.place and before.form in _DIRECTIONS:
        return "other"
    if line.span(word.place) == (0, head.place):  # "on the hill stands a mill": the subject must move too
        return "other"
    if word.form in ("during", "after", "before", "since") and head.lemma != "look":
        return "time"
    is_time = noun.lemma in CLASSES["time_nouns"] or noun.form[0].isdigit()
    siblings = {child.relation for child in line.children(head.place)}
    if head.lemma == "be" and not siblings & {"attr", "acomp"}:
        return "argument"
    if is_time and word.form in CLASSES["time_prepositions"]:
        return "time"
    frame = pack.arcs.frame(head.lemma)
    is_tight = (
        frame.get(f"prep:{word.form}", 0) > _TIGHT_SHARE * sum(frame.values()) and "dobj" not in siblings
    )
    is_bare = noun.place == word.place + 1 and tag(noun) != "NNS" and noun.pos != "PROPN"
    if word.place > head.place and (
        is_bare or before.pos == "ADJ" or (is_tight and word.form not in ("in", "under"))
    ):
        return "argument"
    if word.form in CLASSES["place_prepositions"]:
        return "place"
    return "means" if word.form in ("with", "without", "like", "for", "despite") else "argument"
