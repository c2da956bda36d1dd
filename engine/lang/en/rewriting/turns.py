"""English constructions that say the same with another word last."""

from collections.abc import Iterator

from engine.lang.en.rewriting.clauses import CLASSES, is_finite, tag
from engine.pack import Pack
from engine.rewrite.draft import Draft, Word, fresh, moved

_OWNERS = {"my": "mine", "your": "yours", "our": "ours", "his": "his", "her": "hers"}
_CLEFT_VERBS = frozenset(
    {"need", "want", "love", "like", "hate", "miss", "crave", "fear", "get", "have", "see", "eat", "hear"}
)


def turns(draft: Draft, pack: Pack) -> Iterator[Draft]:
    line, last = draft.line, draft.words[-1]
    yield from _particle(draft)
    if last.pos == "NOUN":
        yield from _adjective_last(draft, pack)
        yield from _owner_last(draft)
    for word in line.ancestors(last.place):
        verb = line.words[word.head]
        if line.span(word.place)[1] == len(line.words) and verb.place < word.place:
            if word.relation == "dobj":
                yield from _receiver_last(draft, verb, word)
            if word.relation in ("dobj", "acomp", "attr") and not line.is_question:
                yield from _complement_first(draft, verb, word)


def _particle(draft: Draft) -> Iterator[Draft]:
    """ "Turn off the light" and "turn the light off"."""
    line, words = draft.line, draft.words
    for particle in (word for word in words if word.relation == "prt"):
        thing = next((word for word in line.children(particle.head) if word.relation == "dobj"), None)
        if thing is None or thing.pos == "PRON":
            continue
        start, end = line.span(thing.place)
        if (start, end) == (particle.place + 1, len(words)) and end - start <= 4:
            yield draft.edited(
                (*words[: start - 1], *words[start:], *moved([particle])), "move", "particle", 0.3
            )
        elif particle.place == end == len(words) - 1:
            yield draft.edited(
                (*words[:start], *moved([particle]), *words[start:end]), "move", "particle", 0.3
            )


def _receiver_last(draft: Draft, verb: Word, thing: Word) -> Iterator[Draft]:
    """ "Gave me a book" becomes "gave a book to me"."""
    words, start = draft.words, draft.line.span(thing.place)[0]
    receiver = words[verb.place + 1 : start]
    link = "to" if verb.lemma in CLASSES["giving"] else "for" if verb.lemma in CLASSES["providing"] else ""
    if link and any(word.relation == "dative" and word.pos != "ADP" for word in receiver):
        order = (*words[: verb.place + 1], *words[start:], *fresh(link), *moved(receiver))
        yield draft.edited(order, "move", "receiver", 0.45)


def _adjective_last(draft: Draft, pack: Pack) -> Iterator[Draft]:
    """ "A cold night" becomes "a night that's cold"."""
    words, noun = draft.words, draft.words[-1]
    if (
        len(words) < 3
        or tag(adjective := words[-2]) != "JJ"
        or words[-3].pos in ("ADV", "ADJ", "PUNCT", "CCONJ")
    ):
        return
    # Only an adjective that is often said of something: not "main", "last" or "whole".
    (said,) = pack.ngrams.log_probs([["it", "is", "so", adjective.form, "."]])
    if said[3:].sum() - pack.ngrams.unigram_log_probs([adjective.form])[0] < -1.5 or adjective.form in (
        "much",
        "many",
        "little",
        "few",
        "long",
        "good",
    ):
        return
    is_past = any(tag(word) == "VBD" for word in words)
    link = (("that's", "that was"), ("that are", "that were"))[tag(noun) == "NNS"][is_past]
    is_definite = words[-3].form == "the" or tag(words[-3]) in ("PRP$", "POS")
    for text, cost in (("so", 1.15), (link, 1.0 + 0.7 * is_definite)):
        yield draft.edited((*words[:-2], noun, *fresh(text), *moved([adjective])), "move", "adjective", cost)


def _owner_last(draft: Draft) -> Iterator[Draft]:
    """ "My old car" becomes "this old car of mine"."""
    words, noun = draft.words, draft.words[-1]
    owner = words[draft.line.span(noun.place)[0]]
    if (
        owner.form in _OWNERS
        and owner.head == noun.place
        and not any(w.form in ("own", "whole", "best") for w in words[owner.place :])
    ):
        pointer = (("that", "this"), ("those", "these"))[tag(noun) == "NNS"][owner.form in ("my", "our")]
        order = (
            *words[: owner.place],
            *fresh(pointer),
            *words[owner.place + 1 :],
            *fresh(f"of {_OWNERS[owner.form]}"),
        )
        yield draft.edited(order, "move", "owner", 1.2)


def _complement_first(draft: Draft, verb: Word, complement: Word) -> Iterator[Draft]:
    """ "I need coffee" becomes "coffee is what I need"; "the night is cold", "cold is the night"."""
    line, words = draft.line, draft.words
    subject = next((word for word in line.children(verb.place) if word.relation == "nsubj"), None)
    cut = line.span(complement.place)[0]
    if subject is None or verb.relation not in ("ROOT", "conj") or cut != verb.place + 1:
        return
    start = line.span(subject.place)[0]
    clause, front = words[start:cut], moved(words[cut:])
    forms = {word.form for word in words[start:]}
    if forms & (CLASSES["negatives"] | CLASSES["dependent"]) or len(front) > 5 or any(map(is_finite, front)):
        return
    if verb.lemma == "be" and subject.pos != "PRON" and is_finite(verb) and not verb.glued:
        is_equation = complement.relation == "attr" and front[0].form in ("the", *_OWNERS)
        if words[verb.place - 1].place < line.span(subject.place)[1] and (
            is_equation or complement.relation == "acomp"
        ):
            order = (*words[:start], *front, verb, *clause[:-1])
            yield draft.edited(order, "move", "inversion", 0.9 if is_equation else 1.5)
    elif complement.relation == "dobj" and complement.pos != "PRON":
        if verb.lemma in _CLEFT_VERBS:
            link = (("is", "was"), ("are", "were"))[tag(complement) == "NNS"][tag(verb) == "VBD"]
            order = (*words[:start], *front, *fresh(f"{link} what"), *clause)
            yield draft.edited(order, "move", "cleft", 0.9 if verb.lemma in ("need", "want") else 1.3)
        yield draft.edited((*words[:start], *front, *clause), "move", "object", 2.0)
